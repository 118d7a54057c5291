#include "judge/runner.hpp"

#include "language/program/sources.hpp"
#include "language/toolchain/prefixes.hpp"
#include "sandbox/interactive.hpp"
#include "sandbox/refusal.hpp"
#include "text/names.hpp"

namespace bunker::judge {
namespace {

sandbox::Sink into(std::string& bytes, Bytes most) {
    return [&bytes, most](std::string_view piece) { bytes += piece.substr(0, most.count - bytes.size()); };
}

sandbox::Sink into_error(StepResult& result, Bytes most) {
    return [&result, most](std::string_view piece) {
        constexpr std::size_t kept_of_the_end = kib(128).count;  // a JVM's trace has up to 1,024 lines
        result.error_size += piece.size();
        const std::string_view start = piece.substr(0, most.count - result.error.size());
        result.error += start;
        std::string& end = result.error_end += piece.substr(start.size());
        if (end.size() > 2 * kept_of_the_end) end.erase(0, end.size() - kept_of_the_end);
    };
}

// Under Landlock each run's folders have other paths. A message shows those that they have under namespaces, so that it
// is the same from one run to the next. A submission's own output stays as it is.
void note(StepResult& result, const Step& step, sandbox::Ending ending) {
    result.outcome = ending.outcome;
    result.held_up = ending.held_up;
    result.work = std::move(ending.work);
    if (ending.prefix.empty()) return;
    for (std::string* text : {&result.error, &result.error_end}) *text = text::replaced(*text, ending.prefix, "");
    if (step.invocation.policy.name == language::build_policy) {
        result.output = text::replaced(result.output, ending.prefix, "");
    }
}

}  // namespace

sandbox::Delegation find_cgroup(bool required) {
    sandbox::Delegation delegation = sandbox::find_delegation();
    if (required && !delegation.cgroup) {
        throw Fault("a cgroup is required, but {}. {}", delegation.why_not, delegation.cure);
    }
    return delegation;
}

void Step::put(sandbox::File file) {
    std::erase_if(files, [&](const sandbox::File& old) {
        return old.given == file.given && language::names_clash(old.name, file.name);
    });
    files.push_back(std::move(file));
}

std::vector<sandbox::File> borrowed(const std::vector<language::NamedFile>& files) {
    std::vector<sandbox::File> views;
    views.reserve(files.size());
    for (const auto& file : files) views.push_back({file.name, file.content, file.executable});
    return views;
}

Runner::Runner(const Demands& demands, sandbox::SlotOptions options) : options_(std::move(options)) {
    language::prefixes();  // a mistake in the settings is the caller's, and not each submission's
    options_.cgroup = find_cgroup(demands.cgroup).cgroup;
    try {
        sandbox::with_strongest(demands.isolation, [this] {
            std::unique_ptr<sandbox::Slot> slot = take_slot();
            sandbox::try_out(*slot);
            put_back(std::move(slot));
        });
    } catch (const sandbox::ForbiddenHost&) {
        if (demands.isolation) throw;
        refusal_ = std::current_exception();
    } catch (const Fault&) {
        return;  // it may pass, and if not, each run will give it
    }
}

StepResult Runner::run(Step step, const std::stop_token& cancel) {
    std::unique_ptr<sandbox::Slot> slot = take_slot();
    // The gate comes last, since the step's own turn may wait for another that has to be alone.
    ExclusiveGate::Turn turn;
    const auto await_turn = [&] {
        if (step.await_turn) step.await_turn();
        turn = take_turn(step, cancel);
    };
    StepResult result;
    note(result, step,
         sandbox::run(*slot, job_for(step),
                      {.input = step.input ? std::move(step.input) : os::sealed_copy(""),
                       .output = step.drops_output ? nullptr : into(result.output, step.limits.output),
                       .error = step.drops_error ? nullptr : into_error(result, step.limits.output),
                       .limits_output = step.limits_output,
                       .limits_error = step.limits_error,
                       .error_to_output = step.error_to_output,
                       .await_turn = await_turn},
                      cancel));
    put_back(std::move(slot));
    return result;
}

InteractiveResult Runner::run_interactive(const Step& program, const Step& interactor,
                                          const std::function<bool(const sandbox::Outcome&)>& may_go_on,
                                          const std::function<bool(const StepResult&)>& has_ended_well,
                                          const std::stop_token& cancel) {
    std::unique_ptr<sandbox::Slot> slot = take_slot();
    const ExclusiveGate::Turn turn = take_turn(program, cancel);
    InteractiveResult results;
    const auto ask_about = [&](const sandbox::Outcome& outcome) {
        results.program.outcome = outcome;
        return has_ended_well(results.program);
    };
    sandbox::InteractiveEnding talk =
        sandbox::run_interactive(*slot, job_for(program), job_for(interactor),
                                 {.output = into(results.program.output, sandbox::any_size),
                                  .error = into_error(results.program, program.limits.output),
                                  .interactor_error = into_error(results.interactor, interactor.limits.output),
                                  .may_go_on = may_go_on,
                                  .has_ended_well = ask_about},
                                 cancel);
    note(results.program, program, std::move(talk.program));
    note(results.interactor, interactor, std::move(talk.interactor));
    results.cut_short = talk.cut_short;
    put_back(std::move(slot));
    return results;
}

sandbox::Job Runner::job_for(const Step& step) {
    const auto& golf_needs = step.invocation.golf_needs;
    sandbox::Job job{.root = golf_needs ? language::golf_mounts(step.root, *golf_needs) : step.root.mounts,
                     .filter = filter_for(step.invocation.policy),
                     .limits = step.limits,
                     .command = step.invocation.command,
                     .environment = step.root.environment,
                     .files = step.files,
                     .keep_work = step.keep_work,
                     .read_only_work = step.read_only_work,
                     .is_build = step.is_build,
                     .start_folder = step.start_folder,
                     .largest_file = step.largest_file,
                     .stack = step.stack};
    for (const std::string& variable : step.invocation.environment) language::set_variable(job.environment, variable);
    for (const auto& file : step.invocation.given) {
        job.files.push_back({file.name, file.content, file.executable, true});
    }
    return job;
}

std::optional<std::string> Runner::toolchain(const language::Root& root, const language::Profile& profile) {
    return versions_.version_of(root, profile, [&](language::Invocation invocation) -> std::optional<std::string> {
        const StepResult result = run(
            {.root = root, .files = {}, .invocation = std::move(invocation), .limits = language::Compiler().limits});
        if (result.outcome.stop != sandbox::Stop::none || result.outcome.signal != 0) return std::nullopt;
        return result.outcome.clean() ? result.output + "\n" + result.error : "";
    });
}

std::string Runner::standard(const language::Root& root, const language::Compiler& compiler) {
    return versions_.standard_of(root, compiler, [&](language::Invocation invocation) {
        const sandbox::Limits limits = language::Compiler().limits;
        const auto outcome = run({.root = root, .invocation = std::move(invocation), .limits = limits}).outcome;
        if (outcome.stop != sandbox::Stop::none || outcome.signal != 0) {
            throw Fault("the compiler was stopped when asked which standards it has");
        }
        return outcome.clean();
    });
}

// One long compile must not keep all the other cores idle.
ExclusiveGate::Turn Runner::take_turn(const Step& step, const std::stop_token& cancel) {
    constexpr std::chrono::seconds patience(10);
    return step.is_alone ? gate_.enter_alone(patience, cancel) : gate_.enter(cancel);
}

std::unique_ptr<sandbox::Slot> Runner::take_slot() {
    if (refusal_) std::rethrow_exception(refusal_);
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
        lock.unlock();
        return std::make_unique<sandbox::Slot>(options_);
    }
    std::unique_ptr<sandbox::Slot> slot = std::move(idle_.back());
    idle_.pop_back();
    return slot;
}

// A slot that threw does not get here, and is not used again.
void Runner::put_back(std::unique_ptr<sandbox::Slot> slot) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(slot));
}

sandbox::Filter Runner::filter_for(const language::PolicyChoice& policy) {
    const std::lock_guard lock(mutex_);
    auto found = filters_.find(policy);
    if (found == filters_.end()) {
        found = filters_.emplace(policy, language::filter_for(policy)).first;
    }
    return found->second;
}

}  // namespace bunker::judge
