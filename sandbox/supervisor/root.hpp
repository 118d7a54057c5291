// Builds a read-only root, once, as a mount namespace that every run on it copies.
#pragma once

#include "sandbox/job.hpp"

namespace bunker::sandbox {

// Call it in a mount namespace that shows the host. The process ends up in a new one that holds only `root`.
void enter_new_root(const Root& root);

}  // namespace bunker::sandbox
