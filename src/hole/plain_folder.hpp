// Reads a folder of NAME.in with NAME.ans or NAME.out.
#pragma once

#include "hole/hole.hpp"

namespace bunker::hole {

// Adds the cases in the folder and those below it, in natural order, with their paths and any warnings.
void add_case_files(Hole& hole, const std::filesystem::path& folder);

// The file in `folder` that has this lower-case name in any letter case.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder, std::string_view name);

}  // namespace bunker::hole
