#include "sandbox/delegation.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "sandbox/caller/user_systemd.hpp"
#include "sandbox/cgroup.hpp"
#include "sandbox/kernel.hpp"

namespace bunker::sandbox {

namespace fs = std::filesystem;

namespace {

constexpr const char* hierarchy = "/sys/fs/cgroup";
constexpr const char* how_to_delegate =
    "Start bunker from a login with a systemd user session (the packages dbus-user-session and libpam-systemd), or "
    "from a unit with Delegate=yes, or inside a cgroup that an administrator has chowned to you.";

bool is_cgroup2(const fs::path& path) {
    struct statfs filesystem{};
    return statfs((path / ".").c_str(), &filesystem) == 0 && filesystem.f_type == CGROUP2_SUPER_MAGIC;
}

bool offers_memory(const fs::path& cgroup) {
    return read_kernel_file(AT_FDCWD, cgroup / "cgroup.controllers").value_or("").contains("memory");
}

fs::path own_cgroup() {
    const std::string lines = read_kernel_file(AT_FDCWD, "/proc/self/cgroup").value_or("");
    for (const std::string_view line : split(lines, '\n')) {
        if (line.starts_with("0::/") && line.size() > 4) return fs::path(hierarchy) / line.substr(4);
    }
    return hierarchy;
}

// The system's systemd marks the cgroups that it delegates, from version 251. A user's does not in version 252.
bool is_marked(const fs::path& cgroup) {
    char mark = 0;
    return getxattr(cgroup.c_str(), "user.delegate", &mark, 1) == 1 && mark == '1';
}

// Owning a cgroup is the kernel's sign of delegation. It says nothing for root, nor for the units of a user's
// systemd, all of which that user owns.
bool is_delegated(const fs::path& cgroup) {
    if (access((cgroup / "cgroup.subtree_control").c_str(), W_OK) != 0) return false;
    if (is_marked(cgroup)) return true;
    if (geteuid() == 0) return false;
    const bool is_unit = cgroup.extension() == ".scope" || cgroup.extension() == ".service";
    const bool users_unit = is_unit && cgroup.native().starts_with(user_systemd_cgroup().native());
    return !users_unit || unit_is_delegated(cgroup.filename());
}

std::optional<fs::path> new_scope() {
    if (geteuid() == 0 || !user_systemd_is_reachable() || !offers_memory(user_systemd_cgroup())) {
        return std::nullopt;
    }
    const auto name = request_scope();
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    while (name && std::chrono::steady_clock::now() < deadline) {
        fs::path own = own_cgroup();
        if (own.filename() == *name && offers_memory(own)) return own;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return std::nullopt;
}

// A cgroup with processes cannot give controllers to its children. The others in it, such as the rest of a shell
// pipeline, may fork while they are being moved.
void make_room(const os::Fd& cgroup) {
    const std::string leaf(callers_cgroup);
    constexpr int most_tries = 200;
    for (int tries = 0; enable_controllers(cgroup.get()) < 0; ++tries) {
        if (errno != EBUSY || tries == most_tries) check(-1, "enable the memory controller");
        if (mkdirat(cgroup.get(), leaf.c_str(), 0755) < 0 && errno != EEXIST) check(-1, "make a cgroup");
        std::this_thread::sleep_for(std::chrono::milliseconds(tries == 0 ? 0 : 1));
        const std::string members = read_kernel_file(cgroup.get(), "cgroup.procs").value_or("");
        for (const std::string_view pid : split(members, '\n')) {
            write_kernel_file(cgroup.get(), leaf + "/cgroup.procs", pid);
        }
    }
}

Delegation take(const fs::path& path) {
    if (!offers_memory(path)) {
        return {
            .why_not = fmt::format("the delegated cgroup {} has no memory controller", path.string()),
            .cure = "Set Delegate=memory pids on its unit, or write +memory to its parent's cgroup.subtree_control."};
    }
    try {
        make_room(open_folder(AT_FDCWD, path));
        remove_abandoned_slots(path);
        return {.cgroup = path};
    } catch (const Fault& error) {
        return {.why_not = fmt::format("in {}: {}", path.string(), error.what()), .cure = how_to_delegate};
    }
}

// To start a process in another cgroup, one has to be allowed to move processes in a cgroup that holds both.
void check_reachable(const fs::path& cgroup) {
    const fs::path own = own_cgroup();
    fs::path above;
    std::for_each(own.begin(), std::ranges::mismatch(own, cgroup).in1, [&](const fs::path& part) { above /= part; });
    const fs::path members = above / "cgroup.procs";
    if (access(members.c_str(), W_OK) < 0 && errno == EACCES) {
        throw Fault("cannot use BUNKER_CGROUP: from {}, that needs the right to write {}. Start bunker inside {}.",
                    own.string(), members.string(), cgroup.string());
    }
}

Delegation take_named(const fs::path& named) {
    if (named == "none") return {.why_not = "BUNKER_CGROUP is none", .cure = "Unset BUNKER_CGROUP."};
    if (!named.is_absolute() || !is_cgroup2(named)) {
        throw BadRequest("BUNKER_CGROUP must be \"none\" or the absolute path of a cgroup v2, not \"{}\"",
                         named.string());
    }
    check_reachable(fs::canonical(named));
    Delegation delegation = take(named);
    if (!delegation.cgroup) throw Fault("cannot use BUNKER_CGROUP: {}. {}", delegation.why_not, delegation.cure);
    return delegation;
}

Delegation take_own() {
    const fs::path own = own_cgroup();
    if (own.filename() == callers_cgroup) return take(own.parent_path());
    if (is_delegated(own)) return take(own);
    return {.why_not = fmt::format("the cgroup {} was not delegated to this process", own.string()),
            .cure = geteuid() == 0 ? "Start bunker with `systemd-run --scope -p Delegate=yes bunker ...`, or name a "
                                     "cgroup for it in BUNKER_CGROUP."
                                   : how_to_delegate};
}

}  // namespace

Delegation find_delegation() {
    if (const char* named = std::getenv("BUNKER_CGROUP"); named != nullptr && *named != '\0') return take_named(named);
    if (!is_cgroup2(hierarchy)) {
        return {.why_not = fmt::format("{} is not a cgroup v2 hierarchy", hierarchy),
                .cure = "Boot with systemd.unified_cgroup_hierarchy=1."};
    }
    Delegation own = take_own();
    const auto scope = own.cgroup ? std::nullopt : new_scope();
    return scope ? take(*scope) : own;
}

}  // namespace bunker::sandbox
