// Reads a folder of NAME.in with NAME.ans or NAME.out.
#pragma once

#include "hole/hole.hpp"

namespace bunker::hole {

// Adds the cases in the folder and those below it, in natural order, with their paths and any warnings.
void add_case_files(Hole& hole, const std::filesystem::path& folder);

// Adds to the hole's paths any place that the case's files link to.
void note_links(Hole& hole, const Case& added);
// For a format that states no output limit: raises it to twice the longest answer.
void make_room_for_answers(Hole& hole);
// A hole with no cases, named after its folder.
Hole hole_in(const std::filesystem::path& folder);

// The file in `folder` that has this lower-case name in any letter case, or with .yml for .yaml. Throws a BadRequest
// if there is only one that an editor has added .txt to.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder, std::string_view name);

}  // namespace bunker::hole
