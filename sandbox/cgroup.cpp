#include "sandbox/cgroup.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>
#include <thread>

#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

std::string run_name(std::uint64_t number) {
    return fmt::format("run-{}", number);
}

os::Fd make_cgroup(const os::Fd& parent, const std::string& name) {
    check(mkdirat(parent.get(), name.c_str(), 0755), "make the cgroup {}", name);
    return open_folder(parent.get(), name);
}

// A cgroup stays busy for a moment after its last process was killed.
void remove_cgroup(int parent, const char* name) noexcept {
    constexpr int most_tries = 5000;
    for (int tries = 0; unlinkat(parent, name, AT_REMOVEDIR) < 0 && errno == EBUSY && tries < most_tries; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace

long enable_controllers(int cgroup) {
    const bool pids = read_kernel_file(cgroup, "cgroup.controllers").value_or("").contains("pids");
    return write_kernel_file(cgroup, "cgroup.subtree_control", pids ? "+memory +pids" : "+memory");
}

SlotCgroup::SlotCgroup(const std::filesystem::path& delegated) : delegated_(open_folder(AT_FDCWD, delegated)) {
    remove_slot_cgroup(delegated_.get(), getpid());
    slot_ = make_cgroup(delegated_, fmt::format("{}{}", slot_cgroup_prefix, getpid()));
    check(enable_controllers(slot_.get()), "enable the memory controller under {}", delegated.string());
    inits_ = make_cgroup(slot_, "inits");
}

SlotCgroup::~SlotCgroup() {
    remove_slot_cgroup(delegated_.get(), getpid());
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

void remove_slot_cgroup(int delegated, pid_t supervisor) noexcept {
    std::array<char, 32> name{};
    std::snprintf(name.data(), name.size(), "%.*s%d", static_cast<int>(slot_cgroup_prefix.size()),
                  slot_cgroup_prefix.data(), supervisor);
    const int slot = openat(delegated, name.data(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (slot < 0) return;
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(fdopendir(slot), closedir);
    while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
        if (entry->d_type == DT_DIR && entry->d_name[0] != '.') remove_cgroup(slot, entry->d_name);
    }
    remove_cgroup(delegated, name.data());
}

}  // namespace bunker::sandbox
