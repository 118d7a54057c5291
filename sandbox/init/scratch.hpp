// A run's only writable place: one capped tmpfs, seen as the work folder, /tmp and /dev/shm.
#pragma once

#include "os/fd.hpp"
#include "sandbox/plan.hpp"

namespace bunker::sandbox {

struct Scratch {
    os::Fd work;
    Bytes handed_in;

    // What the program has added.
    Bytes used() const;
};

// Mounts it, and copies the job's files into it.
Scratch make_scratch(const Plan& plan, os::Fd package);

}  // namespace bunker::sandbox
