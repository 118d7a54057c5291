// The caller's own hard resource limits, which no run can exceed.
#pragma once

#include "sandbox/job.hpp"

namespace bunker::sandbox {

// A sentence for each that could stop a program before `limits` do.
std::vector<std::string> inherited_limits_below(const Limits& limits);

}  // namespace bunker::sandbox
