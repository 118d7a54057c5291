// Asks a package's own grader what a group's results add up to.
#pragma once

#include "judge/tally.hpp"
#include "judge/trial.hpp"

namespace bunker::judge {

// Throws HelperFault.
Standing ask_grader(const Trial& trial, const std::vector<std::string>& arguments,
                    const std::vector<Standing>& members);

}  // namespace bunker::judge
