// One submission to judge, however it was asked for.
#pragma once

#include <memory>

#include "hole/hole.hpp"
#include "language/root.hpp"

namespace bunker::judge {

struct Request {
    std::string language;  // may be "auto"
    std::vector<language::NamedFile> files;
    std::filesystem::path path;  // where they came from, if from disk
    std::shared_ptr<const hole::Hole> hole;
    language::LimitChoices limits;
    std::string rootfs = language::automatic_root;
    std::optional<std::uint64_t> seed;
    bool all = false;         // go on past a failing case
    unsigned jobs = 1;        // cases at one time
    Bytes capture = kib(16);  // of each stream, in the result
};

// The largest whole number that every JSON reader keeps exactly.
inline constexpr std::uint64_t largest_seed = (std::uint64_t{1} << 53) - 1;

}  // namespace bunker::judge
