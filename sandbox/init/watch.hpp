// Lets the program start, and ends it at the first limit that it reaches.
#pragma once

#include "sandbox/init/meter.hpp"
#include "sandbox/init/program.hpp"

namespace bunker::sandbox {

// Returns once the init is the only process left.
Outcome watch(const Launch& launch, Program program, const os::Fd& proc, Meter& meter);

}  // namespace bunker::sandbox
