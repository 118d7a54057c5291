// Has workers judge, in place of this machine.
#pragma once

#include "judge/remote.hpp"
#include "queue/jetstream.hpp"

namespace bunker::queue {

struct Sending {
    Access access;
    Duration patience;  // for a worker to come, or for the server to come back
    bool require_cgroup = false;
    Log log;
};

// Connects now.
judge::Remote connect(const Sending& sending);

}  // namespace bunker::queue
