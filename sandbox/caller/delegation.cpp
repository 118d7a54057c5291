#include "sandbox/delegation.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>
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
    return statfs(path.c_str(), &filesystem) == 0 && filesystem.f_type == CGROUP2_SUPER_MAGIC;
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

// systemd marks the cgroups that it delegates, from version 251.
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
    const bool users_unit = is_unit && cgroup.native().contains(user_systemd_cgroup().native());
    return !users_unit || unit_is_delegated(cgroup.filename());
}

std::optional<fs::path> new_scope() {
    if (geteuid() == 0 || !user_systemd_is_reachable() || !offers_memory(hierarchy / user_systemd_cgroup())) {
        return std::nullopt;
    }
    const auto name = request_scope();
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    while (name && std::chrono::steady_clock::now() < deadline) {
        const fs::path own = own_cgroup();
        if (own.filename() == *name && offers_memory(own)) return own;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return std::nullopt;
}

// A cgroup with processes cannot give controllers to its children. The others in it, such as the rest of a shell
// pipeline, may fork while they are being moved.
void make_room(const os::Fd& cgroup) {
    const std::string leaf(callers_cgroup);
    if (mkdirat(cgroup.get(), leaf.c_str(), 0755) < 0 && errno != EEXIST) check(-1, "make a cgroup");
    constexpr int most_tries = 200;
    for (int tries = 0; enable_controllers(cgroup.get()) < 0; ++tries) {
        if (errno != EBUSY || tries == most_tries) check(-1, "enable the memory controller");
        std::this_thread::sleep_for(std::chrono::milliseconds(tries == 0 ? 0 : 1));
        const std::string members = read_kernel_file(cgroup.get(), "cgroup.procs").value_or("");
        for (const std::string_view pid : split(members, '\n')) {
            write_kernel_file(cgroup.get(), leaf + "/cgroup.procs", pid);
        }
    }
}

void remove_abandoned_slots(const os::Fd& cgroup, const fs::path& path) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with(slot_cgroup_prefix)) continue;
        const auto supervisor = static_cast<pid_t>(leading_number(name.substr(slot_cgroup_prefix.size())));
        if (kill(supervisor, 0) < 0 && errno == ESRCH) remove_slot_cgroup(cgroup.get(), supervisor);
    }
}

Delegation take(const fs::path& path) {
    if (!offers_memory(path)) {
        return {
            .why_not = fmt::format("the delegated cgroup {} has no memory controller", path.string()),
            .cure = "Set Delegate=memory pids on its unit, or write +memory to its parent's cgroup.subtree_control."};
    }
    try {
        const os::Fd cgroup = open_folder(AT_FDCWD, path);
        make_room(cgroup);
        remove_abandoned_slots(cgroup, path);
        return {.cgroup = path};
    } catch (const Fault& error) {
        return {.why_not = fmt::format("in {}: {}", path.string(), error.what()), .cure = how_to_delegate};
    }
}

Delegation take_named(const fs::path& named) {
    if (named == "none") return {.why_not = "BUNKER_CGROUP is none", .cure = "Unset BUNKER_CGROUP."};
    if (!named.is_absolute() || !is_cgroup2(named)) {
        throw BadRequest("BUNKER_CGROUP must be \"none\" or the absolute path of a cgroup v2, not \"{}\"",
                         named.string());
    }
    Delegation delegation = take(named);
    if (!delegation.cgroup) throw Fault("cannot use BUNKER_CGROUP: {}. {}", delegation.why_not, delegation.cure);
    return delegation;
}

}  // namespace

Delegation find_delegation() {
    if (const char* named = std::getenv("BUNKER_CGROUP"); named != nullptr && *named != '\0') return take_named(named);
    if (!is_cgroup2(hierarchy)) {
        return {.why_not = fmt::format("{} is not a cgroup v2 hierarchy", hierarchy),
                .cure = "Boot with systemd.unified_cgroup_hierarchy=1."};
    }
    const fs::path own = own_cgroup();
    if (own.filename() == callers_cgroup) return take(own.parent_path());
    if (is_delegated(own)) return take(own);
    if (const auto scope = new_scope()) return take(*scope);
    return {.why_not = fmt::format("the cgroup {} was not delegated to this process", own.string()),
            .cure = geteuid() == 0 ? "Start bunker with `systemd-run --scope -p Delegate=yes bunker ...`, or name a "
                                     "cgroup for it in BUNKER_CGROUP."
                                   : how_to_delegate};
}

}  // namespace bunker::sandbox
