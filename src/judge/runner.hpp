// Runs steps, each in a free slot. Compiling, generating and running a case are all steps.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <stop_token>

#include "judge/exclusive_gate.hpp"
#include "language/recipe.hpp"
#include "language/toolchain/root.hpp"
#include "language/toolchain/version_cache.hpp"
#include "sandbox/delegation.hpp"
#include "sandbox/slot.hpp"

namespace bunker::judge {

struct Step {
    const language::Root& root;
    std::vector<sandbox::File> files;  // their contents are borrowed
    language::Invocation invocation;
    sandbox::Limits limits;
    os::Fd input;           // a sealed file in memory; with none, the input is empty
    bool is_alone = false;  // no other step of this runner's runs beside it
    bool is_build = false;  // see sandbox::Job
    bool keep_work = false;
    bool read_only_work = false;
    std::string start_folder{sandbox::work_mark};
    Bytes largest_file = sandbox::any_size;
    Bytes stack = sandbox::any_size;
    bool drops_output = false;  // these five are not for a conversation. See sandbox::Plumbing
    bool drops_error = false;
    bool error_to_output = false;
    bool limits_output = true;         // otherwise what comes past the limit is dropped
    bool limits_error = false;         // otherwise standard error may be of any length
    std::function<void()> await_turn;  // see sandbox::Plumbing

    // In place of any file of that name.
    void put(sandbox::File file);
};

std::vector<sandbox::File> borrowed(const std::vector<language::NamedFile>& files);

struct StepResult {
    sandbox::Outcome outcome;
    bool held_up = false;  // see sandbox::Ending
    std::string output;
    std::string error;      // up to the output limit
    std::string error_end;  // the last of what came after that, where a runtime says why it gave up
    std::uint64_t error_size = 0;
    sandbox::WorkFolder work;

    std::string error_at_both_ends() const { return error + error_end; }
};

struct InteractiveResult {
    StepResult program;
    StepResult interactor;
    bool cut_short = false;  // see sandbox::InteractiveEnding
};

// What a caller asks of the sandbox.
struct Demands {
    bool cgroup = false;
    std::optional<sandbox::Isolation> isolation;  // with none, the strongest that works
};

// The delegated cgroup, if there is one. Throws a Fault, with the cure, when there is none and one is required.
sandbox::Delegation find_cgroup(bool required);

// Safe from many threads. It keeps as many slots as have been busy at one time.
class Runner {
  public:
    // Settles the process's isolation, by trying it, so make it before any root is chosen. Throws a Fault, with the
    // cure, if the host lacks what was demanded. If nothing was, and no isolation works, each run throws that instead.
    explicit Runner(const Demands& demands, sandbox::SlotOptions options = {});

    bool has_cgroup() const { return options_.cgroup.has_value(); }
    // For a caller with more threads than that. Call it before they start.
    void run_at_most(unsigned steps) { gate_.let_through_at_most(steps); }
    // Throws a Fault when the sandbox fails.
    StepResult run(Step step, const std::stop_token& cancel = {});
    // Each one's output is the other's input. See sandbox::run_interactive.
    InteractiveResult run_interactive(const Step& program, const Step& interactor,
                                      const std::function<bool(const sandbox::Outcome&)>& may_go_on,
                                      const std::function<bool(const StepResult&)>& has_ended_well,
                                      const std::stop_token& cancel);
    // The toolchain's version. It is asked once, and then remembered.
    std::optional<std::string> toolchain(const language::Root& root, const language::Profile& profile);
    // The newest of the compiler's standards that the toolchain has. It is remembered too.
    std::string standard(const language::Root& root, const language::Compiler& compiler);

  private:
    ExclusiveGate::Turn take_turn(const Step& step, const std::stop_token& cancel);
    std::unique_ptr<sandbox::Slot> take_slot();
    void put_back(std::unique_ptr<sandbox::Slot> slot);
    sandbox::Job job_for(const Step& step);
    sandbox::Filter filter_for(const language::PolicyChoice& policy);

    sandbox::SlotOptions options_;
    std::exception_ptr refusal_;
    ExclusiveGate gate_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<sandbox::Slot>> idle_;
    std::map<language::PolicyChoice, sandbox::Filter> filters_;
    language::VersionCache versions_;
};

}  // namespace bunker::judge
