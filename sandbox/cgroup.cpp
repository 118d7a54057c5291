#include "sandbox/cgroup.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <memory>
#include <thread>

#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

constexpr std::string_view slot_prefix = "bunker-slot-";

std::string run_name(std::uint64_t number) {
    return fmt::format("run-{}", number);
}

os::Fd make_cgroup(const os::Fd& parent, const std::string& name) {
    check(mkdirat(parent.get(), name.c_str(), 0755), "make the cgroup {}", name);
    return open_folder(parent.get(), name);
}

// A cgroup stays busy for a moment after its last process was killed.
bool remove_cgroup(int parent, const char* name) noexcept {
    constexpr int most_tries = 5000;
    for (int tries = 0; unlinkat(parent, name, AT_REMOVEDIR) < 0; ++tries) {
        if (errno != EBUSY || tries == most_tries) return errno == ENOENT;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

template <class Visit>
void for_each_child(const os::Fd& cgroup, Visit visit) noexcept {
    const int opened = openat(cgroup.get(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (opened < 0) return;
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(fdopendir(opened), closedir);
    while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
        if (entry->d_type == DT_DIR && entry->d_name[0] != '.') visit(entry->d_name);
    }
}

// Empty if the slot is gone, or someone else has it.
os::Fd lock_slot(const os::Fd& delegated, const char* name) noexcept {
    os::Fd slot(openat(delegated.get(), name, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (slot && flock(slot.get(), LOCK_EX | LOCK_NB) < 0) slot.close();
    return slot;
}

void remove_slot(const os::Fd& delegated, const char* name, const os::Fd& locked) noexcept {
    bool emptied = true;
    for_each_child(locked, [&](const char* child) { emptied = remove_cgroup(locked.get(), child) && emptied; });
    if (emptied) remove_cgroup(delegated.get(), name);
}

}  // namespace

long enable_controllers(int cgroup) {
    const bool pids = read_kernel_file(cgroup, "cgroup.controllers").value_or("").contains("pids");
    return write_kernel_file(cgroup, "cgroup.subtree_control", pids ? "+memory +pids" : "+memory");
}

SlotCgroup::SlotCgroup(const std::filesystem::path& delegated) : delegated_(open_folder(AT_FDCWD, delegated)) {
    constexpr int most_tries = 100;
    for (int tries = 0; !claim(); ++tries) {
        if (tries == most_tries) throw Fault("cannot lock a cgroup in {}", delegated.string());
    }
    check(enable_controllers(slot_.get()), "enable the memory controller under {}", delegated.string());
    inits_ = make_cgroup(slot_, "inits");
}

SlotCgroup::~SlotCgroup() {
    remove_slot(delegated_, name_.c_str(), slot_);
}

// Until the new slot is locked, another bunker may take it for an abandoned one and remove it.
bool SlotCgroup::claim() {
    name_ =
        fmt::format("{}{}-{:x}", slot_prefix, getpid(), std::chrono::steady_clock::now().time_since_epoch().count());
    const int made = mkdirat(delegated_.get(), name_.c_str(), 0755);
    if (made < 0 && errno == EEXIST) return false;
    check(made, "make the cgroup {}", name_);
    slot_ = lock_slot(delegated_, name_.c_str());
    return slot_ && faccessat(delegated_.get(), name_.c_str(), F_OK, AT_EACCESS) == 0;
}

os::Fd SlotCgroup::make_run(std::uint64_t number, const Limits& limits) const {
    os::Fd run = make_cgroup(slot_, run_name(number));
    const auto set = [&run](const std::string& name, std::uint64_t value, bool needed) {
        const long written = write_kernel_file(run.get(), name, std::to_string(value));
        if (needed || errno != ENOENT) check(written, "set {}", name);
    };
    set("memory.max", limits.memory.count, true);
    set("memory.oom.group", 1, true);
    set("memory.swap.max", 0, false);          // absent from a kernel without swap
    set("pids.max", limits.processes, false);  // RLIMIT_NPROC holds either way
    return run;
}

void SlotCgroup::remove_run(std::uint64_t number) const {
    remove_cgroup(slot_.get(), run_name(number).c_str());
}

void remove_abandoned_slots(const std::filesystem::path& delegated) noexcept {
    const os::Fd cgroup(open(delegated.c_str(), O_PATH | O_CLOEXEC));
    if (!cgroup) return;
    for_each_child(cgroup, [&cgroup](const char* name) {
        if (!std::string_view(name).starts_with(slot_prefix)) return;
        if (const os::Fd slot = lock_slot(cgroup, name)) remove_slot(cgroup, name, slot);
    });
}

}  // namespace bunker::sandbox
