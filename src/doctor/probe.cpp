#include "doctor/probe.hpp"

#include <sched.h>
#include <sys/capability.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <ctime>
#include <map>

#include "os/error.hpp"
#include "os/fd.hpp"
#include "text/units.hpp"

namespace bunker::doctor {
namespace {

bool is_isolated() {
    return getpid() == 2 && access("/proc/1", F_OK) < 0;
}

bool root_is_read_only() {
    return mkdir("/probe", 0700) < 0 && errno == EROFS;
}

bool has_no_network() {
    return socket(AF_INET, SOCK_STREAM, 0) < 0;
}

bool has_no_privileges() {
    return cap_get_mode() == CAP_MODE_NOPRIV && unshare(CLONE_NEWUSER) < 0;
}

bool fork_fails() {
    for (int count = 0; count < 32; ++count) {
        const pid_t child = fork();
        if (child == 0) _exit(static_cast<int>(sleep(30)));
        if (child < 0) return errno == EAGAIN;
    }
    return false;
}

bool spin() {
    while (std::clock() < 10 * CLOCKS_PER_SEC) continue;
    return false;
}

bool wait() {
    sleep(10);
    return false;
}

bool hoard() {
    const void* memory =
        mmap(nullptr, mib(128).count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    return memory != MAP_FAILED && wait();
}

bool print() {
    os::write_all(STDOUT_FILENO, std::string(mib(1).count, '.'), "standard output");
    return false;
}

}  // namespace

int run_probe(std::string_view which) {
    const std::map<std::string_view, bool (*)()> probes{{"namespaces", is_isolated},
                                                        {"read_only_root", root_is_read_only},
                                                        {"no_network", has_no_network},
                                                        {"no_privileges", has_no_privileges},
                                                        {"seccomp", fork_fails},
                                                        {"processes", fork_fails},
                                                        {"cpu_time", spin},
                                                        {"wall_time", wait},
                                                        {"memory", hoard},
                                                        {"output", print}};
    const auto found = probes.find(which);
    if (found == probes.end()) throw BadRequest("there is no probe \"{}\"", which);
    return found->second() ? 0 : 1;
}

}  // namespace bunker::doctor
