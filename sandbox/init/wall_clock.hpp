// A run's wall time, of which the time that it spent waiting for a core is not its own.
#pragma once

#include <sys/types.h>

#include <map>

#include "os/fd.hpp"
#include "text/units.hpp"

namespace bunker::sandbox {

class WallClock {
  public:
    WallClock(const os::Fd& proc, Duration limit) : proc_(proc), limit_(limit) {}

    Duration elapsed() const;
    // Call it often: the waits of a thread that has ended can no longer be read.
    Duration remaining();
    Duration waited() const { return waited_; }
    void extend(Duration time) { limit_ += time; }

  private:
    void count_waits();

    const os::Fd& proc_;
    Duration limit_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Duration counted_at_{};
    Duration waited_{};
    std::map<pid_t, Duration> waits_;
};

}  // namespace bunker::sandbox
