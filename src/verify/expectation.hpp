// Holds a result against what a solution's label expects.
#pragma once

#include "hole/examples.hpp"
#include "judge/result.hpp"

namespace bunker::verify {

// What is not as expected, in a sentence. Empty when all is.
std::string surprise_in(const judge::Result& result, const hole::Expectation& expected);

// The one verdict that the hole's own rules give.
judge::Verdict jury_verdict(const judge::Result& result);

}  // namespace bunker::verify
