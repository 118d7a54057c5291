#include "sandbox/host_limits.hpp"

#include <sys/resource.h>

#include "os/error.hpp"

namespace bunker::sandbox {

std::vector<std::string> inherited_limits_below(const Limits& limits) {
    struct Need {
        int resource;
        const char* what;
        char flag;
        rlim_t least;
    };
    const auto seconds = static_cast<rlim_t>(std::chrono::ceil<std::chrono::seconds>(limits.cpu).count());
    std::vector<std::string> warnings;
    for (const Need& need :
         {Need{RLIMIT_STACK, "the stack", 's', limits.memory.count},
          Need{RLIMIT_AS, "address space", 'v', RLIM_INFINITY}, Need{RLIMIT_DATA, "data", 'd', RLIM_INFINITY},
          Need{RLIMIT_FSIZE, "file size", 'f', limits.memory.count}, Need{RLIMIT_CPU, "CPU time", 't', seconds + 1},
          Need{RLIMIT_NPROC, "processes", 'u', limits.processes + 1}}) {
        rlimit inherited{};
        check(getrlimit(need.resource, &inherited), "read a resource limit");
        if (inherited.rlim_max >= need.least) continue;
        warnings.push_back(
            fmt::format("bunker was started with a hard limit on {} (ulimit -H{}), which can stop a program too early",
                        need.what, need.flag));
    }
    return warnings;
}

}  // namespace bunker::sandbox
