#include "sandbox/caller/user_systemd.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <vector>

#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

// A server may have started bunker with an empty environment, so this does not come from XDG_RUNTIME_DIR.
std::string runtime_folder() {
    return fmt::format("/run/user/{}", geteuid());
}

// What the command printed, if it succeeded.
std::optional<std::string> ask(const std::vector<std::string>& words) {
    const std::vector<std::string> environment{"XDG_RUNTIME_DIR=" + runtime_folder()};
    os::Pipe reply = os::make_pipe();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, reply.write.get(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t pid = 0;
    const int error = posix_spawnp(&pid, words[0].c_str(), &actions, nullptr, pointers_to(words).data(),
                                   pointers_to(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return std::nullopt;
    reply.write.close();
    std::string text = os::read_all(reply.read.get(), "systemd's reply");
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    return status == 0 ? std::optional(text) : std::nullopt;
}

}  // namespace

std::filesystem::path user_systemd_cgroup() {
    return fmt::format("/sys/fs/cgroup/user.slice/user-{0}.slice/user@{0}.service", geteuid());
}

// Seen from another PID namespace, that systemd has the id 0, and our own id would name some other process to it.
bool user_systemd_is_reachable() {
    const auto members = user_systemd_cgroup() / "init.scope/cgroup.procs";
    return access((runtime_folder() + "/bus").c_str(), W_OK) == 0 &&
           leading_number(read_kernel_file(AT_FDCWD, members).value_or("")) != 0;
}

// systemctl needs no session bus, unlike busctl.
bool unit_is_delegated(const std::string& unit) {
    return ask({"systemctl", "--user", "show", "--property=Delegate", "--", unit}) == "Delegate=yes\n";
}

std::optional<std::string> request_scope() {
    const std::string pid = std::to_string(getpid());
    const std::string name =
        fmt::format("bunker-{}-{:x}.scope", pid, std::chrono::steady_clock::now().time_since_epoch().count());
    const auto reply = ask({"busctl",
                            "--user",
                            "--timeout=10",
                            "call",
                            "org.freedesktop.systemd1",
                            "/org/freedesktop/systemd1",
                            "org.freedesktop.systemd1.Manager",
                            "StartTransientUnit",
                            "ssa(sv)a(sa(sv))",
                            name,
                            "fail",
                            "3",
                            "PIDs",
                            "au",
                            "1",
                            pid,
                            "Delegate",
                            "b",
                            "true",
                            "CollectMode",
                            "s",
                            "inactive-or-failed",
                            "0"});
    return reply ? std::optional(name) : std::nullopt;
}

}  // namespace bunker::sandbox
