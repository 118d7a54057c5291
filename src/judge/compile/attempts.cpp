#include "judge/compile/attempts.hpp"

#include <set>

#include "language/regex.hpp"

namespace bunker::judge {
namespace {

class Attempts {
  public:
    Attempts(Runner& runner, const language::Root& root, const language::Recipe& recipe,
             const language::Compiler& compiler, const std::stop_token& cancel)
        : runner_(runner),
          root_(root),
          recipe_(recipe),
          compiler_(compiler),
          cancel_(cancel),
          limits_(compiler_.limits) {}

    StepResult run_all(const language::Attempt& first) && {
        for (std::size_t selection = 0; selection < recipe_.layout().selections.size(); ++selection) {
            run({.selection = selection, .standard = first.standard});
            for (const language::Retry& retry : compiler_.retries) {
                if (is_over_ || !language::Regex(retry.when).is_found_in(last_log_)) continue;
                run({selection, retry.standard.empty() ? first.standard : retry.standard, retry.options});
            }
        }
        return std::move(result_);
    }

  private:
    void run(const language::Attempt& attempt) {
        if (is_over_) return;
        language::Invocation invocation = recipe_.compile(compiler_, attempt);
        if (!tried_.insert(invocation.command).second) return;
        StepResult result = runner_.run({.root = root_,
                                         .files = borrowed(recipe_.files()),
                                         .invocation = std::move(invocation),
                                         .limits = limits_,
                                         .is_build = true,
                                         .keep_work = true},
                                        cancel_);
        const sandbox::Outcome outcome = result.outcome;
        limits_.cpu -= outcome.cpu;
        limits_.wall -= outcome.wall;
        const bool is_rejected = outcome.stop == sandbox::Stop::none && outcome.exit_code != 0;
        is_over_ = !is_rejected || std::min(limits_.cpu, limits_.wall) <= Duration::zero();
        last_log_ = result.error + result.output;
        if (tried_.size() == 1 || outcome.clean() || outcome.stop == sandbox::Stop::cancelled)
            result_ = std::move(result);
    }

    Runner& runner_;
    const language::Root& root_;
    const language::Recipe& recipe_;
    const language::Compiler& compiler_;
    const std::stop_token& cancel_;
    sandbox::Limits limits_;  // what is left of them
    std::set<language::Words> tried_;
    std::string last_log_;
    bool is_over_ = false;
    StepResult result_;
};

}  // namespace

StepResult compile_with_retries(Runner& runner, const language::Root& root, const language::Recipe& recipe,
                                const language::Compiler& compiler, const language::Attempt& first,
                                const std::stop_token& cancel) {
    return Attempts(runner, root, recipe, compiler, cancel).run_all(first);
}

}  // namespace bunker::judge
