// The last steps before the command: everything that the program is then unable to undo.
#pragma once

#include "sandbox/init/init.hpp"

namespace bunker::sandbox {

// Runs in the program's own process. `init` gets the seccomp listener and any error, and closes at the exec.
[[noreturn]] void become_program(const Launch& launch, Channel init) noexcept;

}  // namespace bunker::sandbox
