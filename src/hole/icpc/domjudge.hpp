// DOMjudge's own files in a package: .timelimit and domjudge-problem.ini.
#pragma once

#include "hole/icpc/package.hpp"

namespace bunker::hole::icpc {

// Returns the time limit that they state. Throws BadRequest.
std::optional<Duration> read_domjudge_files(Hole& hole, Package& package);

}  // namespace bunker::hole::icpc
