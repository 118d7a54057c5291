#include "task/schedule.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>

#include "judge/parallel.hpp"
#include "task/actions.hpp"
#include "text/unicode.hpp"

namespace bunker::task {
namespace {

using Status = StepReport::Status;
using Stopwatch = std::chrono::steady_clock;

void embed_files(const Folder& folder, const Step& step, StepReport& report) {
    for (const Embed& embed : step.embeds) {
        if (!(report.status == Status::success ? embed.on_success : embed.on_failure)) continue;
        if (const auto file = folder.find(embed.path)) {
            report.embeds[embed.field] = text::head(*file->content, embed.most.count);
        } else if (embed.required) {
            report.embed_error = fmt::format("the task's folder has no file {} to embed", text::quoted(embed.path));
        }
    }
}

// A step that is never reached stays skipped, and so do all that follow it. A group ends when none of its members is
// under way.
class Schedule {
  public:
    Schedule(judge::Runner& runner, const Task& task)
        : place_{task, runner, folder_, stop_.get_token()}, reports_(task.steps.size()), states_(task.steps.size()) {
        for (std::size_t index = 1; index < task.steps.size(); ++index) {
            const Step& step = task.steps[index];
            (step.follows ? states_[*step.follows].followers : states_[step.group].openers).push_back(index);
        }
        ready_.push_back(0);
    }

    void work() {
        std::unique_lock lock(mutex_);
        while (changed_.wait(lock, stop_.get_token(), [this] { return !ready_.empty(); }) && !stop_.stop_requested()) {
            const std::size_t index = ready_.front();
            ready_.pop_front();
            try {
                start(index, lock);
            } catch (...) {
                if (!lock) lock.lock();
                if (!error_) error_ = std::current_exception();
                stop_.request_stop();
            }
        }
    }

    std::vector<StepReport> reports() && {
        if (error_) std::rethrow_exception(error_);
        return std::move(reports_);
    }

  private:
    struct State {
        std::vector<std::size_t> followers;
        std::vector<std::size_t> openers;  // the members that start with the group
        std::size_t under_way = 0;
        bool has_failure = false;
        Stopwatch::time_point started;
    };

    void start(std::size_t index, std::unique_lock<std::mutex>& lock) {
        const Step& step = place_.task.steps[index];
        reports_[index].started = Clock::now();
        states_[index].started = Stopwatch::now();
        if (std::holds_alternative<Group>(step.work)) {
            for (const std::size_t member : states_[index].openers) release(member);
            if (states_[index].under_way == 0) finish(index, true);
            return;
        }
        lock.unlock();
        const bool succeeded = act(place_, step, reports_[index]);
        lock.lock();
        finish(index, succeeded);
    }

    void release(std::size_t index) {
        ++states_[place_.task.steps[index].group].under_way;
        ready_.push_back(index);
        changed_.notify_one();
    }

    void finish(std::size_t index, bool succeeded) {
        const Step& step = place_.task.steps[index];
        StepReport& report = reports_[index];
        report.status = succeeded ? Status::success : Status::failed;
        report.elapsed = std::chrono::duration_cast<Duration>(Stopwatch::now() - states_[index].started);
        embed_files(folder_, step, report);
        if (index == 0) {
            stop_.request_stop();
            return;
        }
        for (const std::size_t next : states_[index].followers) {
            if (succeeded || place_.task.steps[next].even_after_failure) release(next);
        }
        State& group = states_[step.group];
        group.has_failure |= !succeeded;
        if (--group.under_way == 0) finish(step.group, !group.has_failure);
    }

    Folder folder_;
    std::stop_source stop_;
    Workplace place_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<StepReport> reports_;
    std::vector<State> states_;
    std::deque<std::size_t> ready_;
    std::exception_ptr error_;
};

}  // namespace

std::vector<StepReport> run_task(judge::Runner& runner, const Task& task, unsigned jobs) {
    Schedule schedule(runner, task);
    judge::for_each_index(jobs, jobs, [&schedule](std::size_t /*job*/) { schedule.work(); });
    return std::move(schedule).reports();
}

}  // namespace bunker::task
