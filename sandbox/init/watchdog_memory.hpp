// Works out, without a cgroup, how much memory a run holds. It counts what a cgroup could not reclaim: anonymous
// and shared memory, page tables and scratch files, but not the libraries and other files that are mapped.
#pragma once

#include "sandbox/init/scratch.hpp"
#include "sandbox/init/shared_memory.hpp"

namespace bunker::sandbox {

class MemoryGauge {
  public:
    MemoryGauge(const os::Fd& proc, const Scratch& scratch, Bytes limit)
        : proc_(proc), scratch_(scratch), limit_(limit), shared_(proc) {}

    // `faulted` is the whole run's.
    void sample(const std::vector<Process>& processes, Bytes faulted);
    // Takes in a peak that came and went between two samples.
    void finish(const Reaped& reaped);
    Bytes peak() const { return peak_; }

  private:
    Bytes outside_processes() const;
    void count_together(const std::vector<Process>& processes, Bytes faulted, Bytes rest);
    Bytes proportional(const std::vector<Process>& processes) const;

    const os::Fd& proc_;
    const Scratch& scratch_;
    Bytes limit_;
    SharedMemory shared_;
    Bytes peak_;
    Bytes most_mapped_;  // the most file and shared pages seen in one process
    Bytes last_exact_;
    Bytes faulted_at_last_exact_;
    int samples_since_exact_ = 0;
};

}  // namespace bunker::sandbox
