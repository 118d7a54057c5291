// A run's init: process 1 of its namespaces, which sets them up, starts the program and watches it.
// When it ends, for any reason, the kernel kills everything else in them.
#pragma once

#include <sys/types.h>

#include <array>

#include "sandbox/channel.hpp"
#include "sandbox/plan.hpp"

namespace bunker::sandbox {

// What the supervisor hands to the init that it has cloned.
struct Launch {
    Channel caller;
    os::Fd package;
    std::array<os::Fd, 3> streams;
    os::Fd loan;
    int supervisor = -1;  // a pidfd
    uid_t uid = 0;
    gid_t gid = 0;
    Plan plan;
    os::Fd cgroup;  // for the program, when there is one
};

[[noreturn]] void become_init(Launch launch) noexcept;

}  // namespace bunker::sandbox
