#include "sandbox/landlock/enclosure.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "sandbox/init/hand_in.hpp"
#include "sandbox/kernel.hpp"
#include "sandbox/landlock/file_calls.hpp"
#include "sandbox/landlock/process_limit.hpp"
#include "sandbox/landlock/scratch_thread.hpp"
#include "sandbox/landlock/scratch_use.hpp"
#include "sandbox/landlock/signal_calls.hpp"

namespace bunker::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

// An init that has no job hears of its supervisor's death from their channel, a moment before it gets a new parent.
void await_polite_signal() {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, polite_signal);
    const timespec moment{.tv_nsec = 100'000'000};
    sigtimedwait(&awaited, nullptr, &moment);
}

// What exists once the program has a process.
struct Started {
    Started(pid_t program, const Plan& plan, RunFolder& folder, ProcessTable& table, const LandlockFeatures& kernel)
        : group(program),
          signals(group, table),
          files(folder, plan, kernel),
          limit(plan.limits.processes, group, table),
          memory_limit(plan.limits.memory) {}

    // The last figure, while the next is being got. The program may have removed a file since, and taken the room as
    // memory, so what its processes have gained since then is taken off.
    Stored stored_lately(const std::vector<pid_t>& processes, Bytes held) {
        thread.rethrow_failure();
        const std::lock_guard lock(mutex);
        if (Clock::now() >= next_look && thread.post([this, processes, held] { look(processes, held); })) {
            next_look = Clock::time_point::max();
        }
        const Bytes gained = held - held_at_last_look;
        return {last_stored.in_memory - gained, last_stored.on_disk - gained};
    }

    // A look at thousands of files takes milliseconds, so the looks are spaced to take a fifth of the time at most.
    void look(const std::vector<pid_t>& processes, Bytes held) {
        const Clock::time_point start = Clock::now();
        const Stored found = scratch ? scratch->measure(processes, memory_limit) : Stored();
        const bool is_full = scratch && scratch->is_host_full();
        const std::lock_guard lock(mutex);
        host_was_full |= is_full;
        last_stored = found;
        held_at_last_look = held;
        next_look = start + std::min<Clock::duration>(5 * (Clock::now() - start), std::chrono::milliseconds(200));
    }

    ProcessGroup group;
    SignalCalls signals;
    FileCalls files;
    ProcessLimit limit;
    Bytes memory_limit;
    std::optional<ScratchUse> scratch;
    os::Fd listener;
    std::mutex mutex;
    Stored last_stored;
    Bytes held_at_last_look;
    bool host_was_full = false;
    Clock::time_point next_look;
    ScratchThread thread;  // last, since its tasks use the rest
};

class LandlockEnclosure : public Enclosure {
  public:
    LandlockEnclosure(SlotFolder& slot, const ViewRules& view, const LandlockFeatures& kernel, const std::string& warm)
        : slot_(slot),
          view_(view),
          kernel_(kernel),
          rules_(view.start_for_run()),
          folder_(std::make_unique<RunFolder>(slot)),
          folders_{folder_->path(), warm} {
        if (table_.is_of_outer_namespace()) throw Refusal("cannot use /proc, which is another PID namespace's");
        check(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt the run's orphans");
        rules_.allow(folder_->tmp(), scratch_rights);
        rules_.allow(folder_->given(), read_rights);
    }

    ~LandlockEnclosure() override {
        if (started_) {
            started_->group.end();
            started_->thread.stop();
            while (waitpid(-1, nullptr, __WALL) > 0) continue;
        }
        folder_.reset();
        if (!started_) await_polite_signal();
        if (getppid() != supervisor_) slot_.abandon();
    }

    const Folders& folders() const override { return folders_; }
    ProcessTable& processes() override { return table_; }
    std::vector<int> ending_signals() const override { return {polite_signal}; }

    // The variables stand in for a mount namespace, which has a /tmp and lacks /etc/localtime and /etc/ssl. OpenSSL
    // passes over settings that are missing, but fails on those that it may not read.
    void adapt(Plan& plan) override {
        for (const std::string& variable :
             std::array<std::string, 3>{"TMPDIR=" + std::string(tmp_mark), "TZ=UTC", "OPENSSL_CONF=/dev/null"}) {
            const std::string_view name = std::string_view(variable).substr(0, variable.find('=') + 1);
            const auto sets_it = [name](const std::string& own) { return own.starts_with(name); };
            if (std::ranges::none_of(plan.environment, sets_it)) plan.environment.push_back(variable);
        }
        plan.is_build = false;  // here the watchdog's looks also bound its forks and its use of the disk
        if (!plan.filter.asks) throw Fault("the seccomp filter was not made for Landlock");
        if (kernel_.confines_signals) let_single_signals_through(plan.filter);
    }

    rlim_t process_ceiling(unsigned limit) const override { return users_process_ceiling(limit); }
    std::vector<int> descriptors_to_confine() const override { return {view_.shared().fd(), rules_.fd()}; }
    void confine() const override {
        view_.shared().enforce();
        rules_.enforce();
    }

    void furnish(const Plan& plan, os::Fd package, const os::Fd& input, pid_t program) override {
        Started& started = started_.emplace(program, plan, *folder_, table_, kernel_);
        rules_.allow(work(), plan.read_only_work ? read_rights : scratch_rights);
        rules_.allow_own_proc(table_.proc(), program);
        hand_in(plan, package, input, work(), folder_->given());
        started.scratch.emplace(*folder_);
    }
    const os::Fd& work() const override { return folder_->work(); }

    Stored stored(Bytes held) override {
        if (!started_) return {};
        if (!has_ended_) return started_->stored_lately(table_.ids(), held);
        started_->thread.stop();
        started_->thread.rethrow_failure();
        const Stored before = started_->last_stored;
        started_->look({}, {});
        return {std::max(before.in_memory, started_->last_stored.in_memory),
                std::max(before.on_disk, started_->last_stored.on_disk)};
    }
    void follow_processes() override {
        if (!started_) return;
        started_->limit.enforce();
        started_->signals.note_groups();
    }
    bool answer(const os::Fd& listener, const seccomp_notif& notification) override {
        const AskedCall call(listener, notification);
        if (!started_) return false;
        Started& run = *started_;
        if (!FileCalls::is_one(call.number())) return run.limit.answer(call) || run.signals.answer(call);
        if (!run.listener) run.listener = os::duplicate(listener);
        if (!run.thread.post([&run, notification] { run.files.answer({run.listener, notification}); }))
            call.fail(ENOMEM);
        return true;
    }

    void end_processes() override {
        if (started_) started_->group.end();
        has_ended_ = true;
    }
    void check_host() const override {
        if (access(folder_->path().c_str(), F_OK) < 0) throw Fault("{} was removed during the run", folder_->path());
        if (started_ && started_->host_was_full) {
            throw Fault("{} is full; set TMPDIR to a folder with more room", slot_.path().parent_path().string());
        }
    }
    bool removes_work() const override { return true; }

  private:
    SlotFolder& slot_;
    const ViewRules& view_;
    LandlockFeatures kernel_;
    pid_t supervisor_ = getppid();
    ProcessTable table_{open_folder(AT_FDCWD, "/proc"), ProcessTable::Scope::descendants};
    Ruleset rules_;
    std::unique_ptr<RunFolder> folder_;
    Folders folders_;
    std::optional<Started> started_;
    bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Enclosure> enclose_by_landlock(SlotFolder& slot, const ViewRules& view, const LandlockFeatures& kernel,
                                               const std::string& warm) {
    block_signals({polite_signal, SIGXFSZ});  // the second would come from a file that it makes for the program
    return std::make_unique<LandlockEnclosure>(slot, view, kernel, warm);
}

}  // namespace bunker::sandbox
