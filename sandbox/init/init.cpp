#include "sandbox/init/init.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "sandbox/init/meter.hpp"
#include "sandbox/init/watch.hpp"
#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

void end_with_supervisor(const Origin& origin) {
    check(prctl(PR_SET_PDEATHSIG, origin.ending_signal), "tie the run to its supervisor");
    pollfd ended{origin.supervisor_process, POLLIN};
    if (poll(&ended, 1, 0) != 0) _exit(1);  // it died before the signal was set
}

// All that needs no job. The files under /proc/self belong to the process only while it is dumpable.
std::unique_ptr<Enclosure> get_ready(const Origin& origin) {
    end_with_supervisor(origin);
    check(prctl(PR_SET_DUMPABLE, 1), "reach /proc/self");
    // A host that runs out of memory should lose a run first, and a caller's immunity must not be inherited.
    check(write_kernel_file(AT_FDCWD, "/proc/self/oom_score_adj", "1000"), "set oom_score_adj");
    std::unique_ptr<Enclosure> enclosure = origin.root.enclose({0, 1, 2, origin.supervisor.fd()});
    check(prctl(PR_SET_DUMPABLE, 0), "shield the init");
    forbid_gains();
    return enclosure;
}

void carry_out(Launch& launch, Enclosure& enclosure) {
    Plan& plan = launch.plan = unpack(launch.package);
    enclosure.adapt(plan);
    replace_marks(plan, enclosure.folders());
    Program program = start_program(launch, enclosure);
    enclosure.furnish(plan, std::move(launch.package), launch.streams[0], program.pid);
    launch.streams = {};

    const auto meter = launch.cgroup ? make_cgroup_meter(launch.cgroup, enclosure, plan.limits.memory)
                                     : make_watchdog(enclosure, plan);
    const std::optional<Outcome> outcome = watch(launch, std::move(program), enclosure, *meter);
    if (!outcome) return;
    const auto kept = plan.keep_work ? std::vector{enclosure.work().get()} : std::vector<int>();
    const std::string report = std::string(bytes_of(*outcome)) + enclosure.folders().prefix;
    if (!launch.caller.send(Message::Kind::outcome, report, kept)) check(-1, "report on the run");
    if (!plan.keep_work || !enclosure.removes_work()) return;
    while (launch.caller.receive()) continue;  // the caller closes the channel when it has done with the folder
}

}  // namespace

void become_init(const Origin& origin) noexcept {
    Launch launch;
    int status = 0;
    try {
        std::unique_ptr<Enclosure> enclosure;
        std::exception_ptr failure;  // kept until there is a caller to tell
        try {
            enclosure = get_ready(origin);
        } catch (const std::exception&) {
            failure = std::current_exception();
            // The cause may have passed when a job comes. One that has come already is still read, and hears of it.
            if (origin.is_spare) shutdown(origin.supervisor.fd(), SHUT_RD);
        }
        if (std::optional<Message> job = origin.supervisor.receive()) {
            launch = Launch::from(*std::move(job));
            if (failure) std::rethrow_exception(failure);
            carry_out(launch, *enclosure);
        }
    } catch (const std::exception& error) {
        launch.caller.send_error(error);
        status = 1;
    }
    _exit(status);
}

}  // namespace bunker::sandbox
