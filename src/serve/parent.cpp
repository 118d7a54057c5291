#include "serve/parent.hpp"

#include <poll.h>
#include <unistd.h>

#include <thread>

#include "sandbox/kernel.hpp"

namespace bunker::serve {

// Not by PR_SET_PDEATHSIG, which comes when the *thread* that started us ends, as one of a server's may at any time.
void end_with_parent(int status) {
    const pid_t parent = getppid();
    if (parent == 0) return;  // it is outside our PID namespace, as for a container's first process
    os::Fd process = sandbox::open_process(parent);
    if (getppid() != parent) _exit(status);
    std::thread([process = std::move(process), status] {
        pollfd ended{process.get(), POLLIN};
        TEMP_FAILURE_RETRY(poll(&ended, 1, -1));
        _exit(status);
    }).detach();
}

}  // namespace bunker::serve
