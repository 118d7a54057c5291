// Reads a hole of bunker's own: a folder of cases, perhaps with a hole.toml. docs/holes.md explains each key.
#pragma once

#include "hole/hole.hpp"

namespace bunker::hole {

Hole read_own_hole(const std::filesystem::path& folder, const std::string& checker);

}  // namespace bunker::hole
