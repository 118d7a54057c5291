// Runs a project on one of scratch-judge's tests, and scores it by that judge's rules.
#pragma once

#include "judge/checker.hpp"
#include "judge/trial.hpp"

namespace bunker::judge {

// Notes the run in `result`.
Ruling try_scratch_test(const Trial& trial, const hole::Case& test, const std::stop_token& cancel, CaseResult& result);

}  // namespace bunker::judge
