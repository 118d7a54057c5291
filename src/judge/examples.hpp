// Judges a hole's example solutions as submissions.
#pragma once

#include "judge/request.hpp"

namespace bunker::judge {

// `base` with the example's files, in the first of its languages that is allowed and has a toolchain. Throws a
// BadRequest when none is.
Request request_for(const hole::Example& example, Request base);

bool is_about(const hole::Expectation& expected, const std::string& case_name);
// The longest CPU time among the cases that it is about.
Duration slowest(const Result& result, const hole::Expectation& expected);

}  // namespace bunker::judge
