// The cgroups that bunker makes inside a delegated one:
//
//   bunker-callers/          whatever was in the delegated cgroup, which must be empty to have controllers
//   bunker-slot-PID/inits/   the inits of one supervisor, out of reach of any run's limits
//   bunker-slot-PID/run-N/   one program
#pragma once

#include <sys/types.h>

#include <filesystem>

#include "os/fd.hpp"
#include "sandbox/job.hpp"

namespace bunker::sandbox {

inline constexpr std::string_view callers_cgroup = "bunker-callers";
inline constexpr std::string_view slot_cgroup_prefix = "bunker-slot-";

// Lets the cgroup's children limit memory, and processes if that is on offer. Returns -1 and sets errno on failure.
long enable_controllers(int cgroup);

// A supervisor's cgroups. They are removed with this object.
class SlotCgroup {
  public:
    explicit SlotCgroup(const std::filesystem::path& delegated);
    ~SlotCgroup();

    const os::Fd& inits() const { return inits_; }
    os::Fd make_run(std::uint64_t number, const Limits& limits) const;
    void remove_run(std::uint64_t number) const;

  private:
    os::Fd delegated_;
    os::Fd slot_;
    os::Fd inits_;
};

// Removes what a supervisor that was killed left behind.
void remove_slot_cgroup(int delegated, pid_t supervisor) noexcept;

}  // namespace bunker::sandbox
