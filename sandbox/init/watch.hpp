// Starts the program, and ends it at the first limit that it reaches.
#pragma once

#include "sandbox/init/init.hpp"
#include "sandbox/init/meter.hpp"

namespace bunker::sandbox {

// Returns once the init is the only process left.
Outcome watch(Launch& launch, const os::Fd& proc, Meter& meter);

}  // namespace bunker::sandbox
