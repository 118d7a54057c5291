// The cgroups that bunker makes inside a delegated one:
//
//   bunker-callers/         whatever was in the delegated cgroup, which must be empty to have controllers
//   bunker-slot-ID/inits/   the inits of one supervisor, out of reach of any run's limits
//   bunker-slot-ID/run-N/   one program
//
// A supervisor holds a lock on its slot for as long as it lives. Its process id would not show that, since bunkers in
// different PID namespaces can share a cgroup.
#pragma once

#include <filesystem>

#include "os/fd.hpp"
#include "sandbox/job.hpp"

namespace bunker::sandbox {

inline constexpr std::string_view callers_cgroup = "bunker-callers";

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
    bool claim();

    os::Fd delegated_;
    std::string name_;
    os::Fd slot_;
    os::Fd inits_;
};

// Removes what supervisors that were killed have left behind.
void remove_abandoned_slots(const std::filesystem::path& delegated) noexcept;

}  // namespace bunker::sandbox
