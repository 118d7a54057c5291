// Ties this process's life to its parent's.
#pragma once

namespace bunker::serve {

// Exits with `status` when the parent has ended. Every sandbox ends with this process.
void end_with_parent(int status);

}  // namespace bunker::serve
