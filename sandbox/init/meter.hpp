// Measures a run's CPU time and memory, through its cgroup or, without one, by looking at its processes.
#pragma once

#include <memory>

#include "sandbox/isolator.hpp"

namespace bunker::sandbox {

struct Usage {
    Duration cpu{};
    Bytes memory;  // the peak
    bool over_memory = false;
    bool host_killed = false;  // the host ran out of memory, and killed something
};

class Meter {
  public:
    virtual ~Meter() = default;
    // The longest that the run may go without a sample.
    virtual Duration interval() const = 0;
    virtual Usage sample() = 0;
    // Once every process has been reaped. `killed`: the program died of a SIGKILL that the init did not send, or it
    // exited with an error, as it would if one of its children had.
    virtual Usage total(bool killed) = 0;
};

std::unique_ptr<Meter> make_cgroup_meter(const os::Fd& cgroup, Enclosure& enclosure, Bytes limit);
std::unique_ptr<Meter> make_watchdog(Enclosure& enclosure, const Plan& plan);

}  // namespace bunker::sandbox
