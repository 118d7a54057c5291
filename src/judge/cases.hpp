// Runs a compiled submission on its cases, and checks each output.
#pragma once

#include <functional>

#include "judge/program.hpp"
#include "judge/request.hpp"

namespace bunker::judge {

// Gets each case's result as soon as all before it are known, from one thread at a time.
using Progress = std::function<void(const CaseResult&)>;

// The same results at any number of jobs: in order, and up to the first failure unless the request wants all.
std::vector<CaseResult> judge_cases(Runner& runner, const Request& request, const Program& program,
                                    const std::vector<hole::Case>& cases, const Progress& progress);

}  // namespace bunker::judge
