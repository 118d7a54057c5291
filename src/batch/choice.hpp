// Chooses the language of one author's files, and the file to start.
#pragma once

#include <functional>

#include "batch/clues.hpp"

namespace bunker::batch {

using Names = std::set<std::string, std::less<>>;

struct Found {
    Item item;
    std::filesystem::path name;  // within the submission
    bool is_zipped = false;
    std::string content;
};

// Both lists keep their order.
std::vector<Found> split_off(std::vector<Found>& files, const std::function<bool(const Found&)>& chosen);

// Leaves in `files` the sources of that language, and moves the rest to `others`. Both throw a BadRequest that says
// what is unclear.
const language::Profile& choose_language(const Clues& clues, std::vector<Found>& files, std::vector<Found>& others);
// The one that the caller named, the hole's namesake, or the one that no other names. Empty for the language's usual
// one.
std::string choose_entry(const Clues& clues, const std::vector<Found>& files, const language::Profile& profile);

}  // namespace bunker::batch
