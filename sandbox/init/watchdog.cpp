// The meter for a host that delegates no cgroup.
#include <map>

#include "sandbox/init/meter.hpp"
#include "sandbox/init/process_snapshot.hpp"
#include "sandbox/init/watchdog_memory.hpp"
#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

class Watchdog : public Meter {
  public:
    // A look takes 0.2 ms and more, which every 4 ms slows a compiler and its helpers by up to a tenth.
    Watchdog(Enclosure& enclosure, const Plan& plan)
        : table_(enclosure.processes()),
          interval_(std::chrono::milliseconds(plan.is_build ? 20 : 4)),
          limit_(plan.limits.memory),
          memory_(enclosure, limit_) {}

    Duration interval() const override { return interval_; }

    Usage sample() override {
        if (!earlier_host_kills_) earlier_host_kills_ = host_kills();
        const std::vector<Process> processes = process_snapshot(table_);
        count_effort(processes);
        memory_.sample(processes, effort_.faulted);
        return usage();
    }

    Usage total(bool killed) override {
        count_effort({});
        memory_.finish(reaped_so_far());
        Usage result = usage();
        result.host_killed = killed && earlier_host_kills_ && host_kills() > *earlier_host_kills_;
        return result;
    }

  private:
    using Identity = std::pair<pid_t, std::uint64_t>;

    // The kernel's account misses the children of a process that ignores SIGCHLD. Ours misses what each process did
    // after its last sample. Neither is ever too high, so the higher one counts.
    void count_effort(const std::vector<Process>& processes) {
        Effort kernels = reaped_so_far().effort;
        std::map<Identity, Effort> alive;
        for (const Process& process : processes) {
            kernels += process.own;
            kernels += process.children;
            alive[{process.pid, process.started}] = process.own;
        }
        for (const auto& [identity, effort] : last_seen_) {
            if (!alive.contains(identity)) departed_ += effort;
        }
        last_seen_ = std::move(alive);
        Effort ours = departed_;
        for (const auto& [identity, effort] : last_seen_) ours += effort;
        effort_.raise_to(kernels);
        effort_.raise_to(ours);
    }

    Usage usage() const {
        return {.cpu = effort_.cpu, .memory = memory_.peak(), .over_memory = memory_.peak() > limit_};
    }

    std::uint64_t host_kills() const {
        return labelled_number(read_kernel_file(table_.proc().get(), "vmstat").value_or(""), "oom_kill ");
    }

    const ProcessTable& table_;
    Duration interval_;
    Bytes limit_;
    MemoryGauge memory_;
    Effort effort_;
    Effort departed_;
    std::map<Identity, Effort> last_seen_;
    std::optional<std::uint64_t> earlier_host_kills_;
};

}  // namespace

std::unique_ptr<Meter> make_watchdog(Enclosure& enclosure, const Plan& plan) {
    return std::make_unique<Watchdog>(enclosure, plan);
}

}  // namespace bunker::sandbox
