#include "judge/runner.hpp"

#include "sandbox/run.hpp"

namespace bunker::judge {

sandbox::Delegation find_cgroup(bool required) {
    sandbox::Delegation delegation = sandbox::find_delegation();
    if (required && !delegation.cgroup) {
        throw Fault("a cgroup is required, but {}. {}", delegation.why_not, delegation.cure);
    }
    return delegation;
}

StepResult Runner::run(Step step, const std::stop_token& cancel) {
    std::unique_ptr<sandbox::Slot> slot = take_slot();
    sandbox::Job job{.root = step.root.mounts,
                     .filter = filter_for(step.invocation.policy),
                     .limits = step.limits,
                     .command = std::move(step.invocation.command),
                     .environment = step.root.environment,
                     .keep_work = step.keep_work};
    for (const std::string& variable : step.invocation.environment) language::set_variable(job.environment, variable);
    for (const auto& file : step.files) job.files.push_back({file.name, file.content, file.executable, false});
    for (const auto& file : step.invocation.given) {
        job.files.push_back({file.name, file.content, file.executable, true});
    }

    StepResult result;
    sandbox::Ending ending = sandbox::run(*slot, job,
                                          {.input = step.input ? std::move(step.input) : os::sealed_copy(""),
                                           .output = [&result](std::string_view piece) { result.output += piece; },
                                           .error = [&result](std::string_view piece) { result.error += piece; }},
                                          cancel);
    result.outcome = ending.outcome;
    result.held_up = ending.held_up;
    result.work = std::move(ending.work);
    // A slot that threw is not used again.
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(slot));
    return result;
}

std::optional<std::string> Runner::toolchain(const language::Root& root, const language::Profile& profile) {
    return versions_.version_of(root, profile, [&](language::Invocation invocation) -> std::optional<std::string> {
        const StepResult result = run(
            {.root = root, .files = {}, .invocation = std::move(invocation), .limits = language::Compiler().limits});
        if (result.outcome.stop != sandbox::Stop::none || result.outcome.signal != 0) return std::nullopt;
        return result.outcome.clean() ? result.output + "\n" + result.error : "";
    });
}

std::unique_ptr<sandbox::Slot> Runner::take_slot() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
        lock.unlock();
        return std::make_unique<sandbox::Slot>(options_);
    }
    std::unique_ptr<sandbox::Slot> slot = std::move(idle_.back());
    idle_.pop_back();
    return slot;
}

sandbox::Filter Runner::filter_for(const language::PolicyChoice& policy) {
    const std::lock_guard lock(mutex_);
    auto found = filters_.find(policy);
    if (found == filters_.end()) {
        found = filters_.emplace(policy, sandbox::compile_filter(language::load_policy(policy))).first;
    }
    return found->second;
}

}  // namespace bunker::judge
