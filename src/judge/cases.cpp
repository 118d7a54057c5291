#include "judge/cases.hpp"

#include <thread>

#include "judge/verdict.hpp"

namespace bunker::judge {
namespace {

os::Fd sealed_input(const hole::Content& input, Excerpt& excerpt, Bytes capture) {
    os::Fd file = os::make_memory_file();
    std::string start;
    hole::pour(input, [&](std::string_view piece) {
        if (start.size() <= capture.count) start += piece;
        os::write_all(file.get(), piece, "a case's input");
    });
    os::seal(file);
    excerpt = excerpt_of(start, capture);
    return file;
}

Finding check_output(const compare::Rule& rule, std::string_view output, std::string_view answer) {
    compare::Stream got(output);
    compare::Stream wanted(answer);
    compare::Outcome outcome = compare::compare(rule, got, wanted);
    if (outcome.match == compare::Match::equal) return {};
    return {outcome.match == compare::Match::spacing ? Verdict::PE : Verdict::WA, "output_differs",
            std::move(outcome.message)};
}

CaseResult judge_case(Runner& runner, const Request& request, const Program& program, const hole::Case& test,
                      const std::stop_token& cancel) {
    CaseResult result{
        .name = test.name, .secret = test.secret, .arguments = test.arguments, .constants = test.constants};
    const sandbox::Limits limits = request.limits.over(request.hole->limits);
    try {
        const auto run_once = [&] {
            Step step = program.step(limits, test.arguments, test.constants);
            step.input = sealed_input(test.input, result.input, request.capture);
            return runner.run(std::move(step), cancel);
        };
        const std::string answer = hole::read(test.answer);
        StepResult run = run_once();
        if (run.held_up) run = run_once();

        result.finding = finding_of(run.outcome, limits);
        if (program.is_to_blame_for(run.outcome.start_error)) result.finding.verdict = Verdict::RTE;
        if (result.finding.passed()) result.finding = check_output(request.hole->comparison, run.output, answer);
        // Also after a clean exit: a thread can die of a full heap and leave the output unfinished.
        if (!result.finding.passed() && run.outcome.stop == sandbox::Stop::none &&
            program.ran_out_of_memory(run.error)) {
            result.finding = finding_of({.stop = sandbox::Stop::memory}, limits);
        }
        result.score = result.finding.passed() ? 100 : 0;
        result.outcome = run.outcome;
        result.output = excerpt_of(run.output, request.capture);
        result.error = excerpt_of(run.error, request.capture);
        result.expected = excerpt_of(answer, request.capture);
    } catch (const Fault& error) {
        result.finding = {Verdict::JE, "sandbox", error.what()};
    }
    return result;
}

// Hands out cases in order, and gathers their results in order.
class Round {
  public:
    Round(std::size_t count, bool all, const Progress& progress) : end_(count), all_(all), progress_(progress) {}

    template <class Judge>
    void work(Judge judge) {
        std::unique_lock lock(mutex_);
        try {
            while (next_ < end_) {
                const std::size_t index = next_++;
                const std::stop_token cancel = running_[index].get_token();
                lock.unlock();
                CaseResult result = judge(index, cancel);
                lock.lock();
                running_.erase(index);
                record(index, std::move(result));
            }
        } catch (...) {
            if (!lock) lock.lock();
            if (!error_) error_ = std::current_exception();
            end_before(0);
        }
    }

    std::vector<CaseResult> results() && {
        if (error_) std::rethrow_exception(error_);
        return std::move(results_);
    }

  private:
    void record(std::size_t index, CaseResult result) {
        if (!result.finding.passed() && !all_) end_before(index + 1);
        early_.emplace(index, std::move(result));
        while (results_.size() < end_ && early_.contains(results_.size())) {
            results_.push_back(std::move(early_.extract(results_.size()).mapped()));
            if (progress_) progress_(results_.back());
        }
    }

    void end_before(std::size_t index) {
        end_ = std::min(end_, index);
        for (auto later = running_.lower_bound(end_); later != running_.end(); ++later) later->second.request_stop();
    }

    std::mutex mutex_;
    std::size_t next_ = 0;
    std::size_t end_;
    bool all_;
    const Progress& progress_;
    std::map<std::size_t, std::stop_source> running_;
    std::map<std::size_t, CaseResult> early_;
    std::vector<CaseResult> results_;
    std::exception_ptr error_;
};

}  // namespace

std::vector<CaseResult> judge_cases(Runner& runner, const Request& request, const Program& program,
                                    const std::vector<hole::Case>& cases, const Progress& progress) {
    Round round(cases.size(), request.all, progress);
    const auto work = [&] {
        round.work([&](std::size_t index, const std::stop_token& cancel) {
            return judge_case(runner, request, program, cases[index], cancel);
        });
    };
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min<std::size_t>(request.jobs, cases.size())) others.emplace_back(work);
        work();
    }
    return std::move(round).results();
}

}  // namespace bunker::judge
