// Finds a hole by its bundled name or its path, and picks the reader for its format.
#pragma once

#include "hole/hole.hpp"

namespace bunker::hole {

// A `checker` takes the place of the hole's own. Throws BadRequest.
Hole load_hole(const std::string& name_or_path, const std::string& checker = "");
std::vector<std::string> bundled_holes();

}  // namespace bunker::hole
