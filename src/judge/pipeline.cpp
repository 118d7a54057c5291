#include "judge/pipeline.hpp"

namespace bunker::judge {

Pipeline::Pipeline(const Trial& trial, const Progress& progress) : trial_(trial), progress_(progress) {}

Pipeline::~Pipeline() {
    stop();
}

const CaseResult& Pipeline::take(std::size_t index) {
    if (const auto found = taken_.find(index); found != taken_.end()) return found->second;
    const std::stop_token& cancel = trial_.request.cancel;
    const bool alone = trial_.request.jobs == 1 || trial_.hole.cases.size() == 1;
    CaseResult result = alone ? judge_case(trial_, trial_.hole.cases.at(index), cancel) : await(index);
    if (cancel.stop_requested()) throw Fault("the judging was cancelled");
    if (progress_) progress_(result);
    return taken_.emplace(index, std::move(result)).first->second;
}

std::vector<CaseResult> Pipeline::taken() && {
    stop();
    std::vector<CaseResult> results;
    results.reserve(taken_.size());
    for (auto& [index, result] : taken_) results.push_back(std::move(result));
    return results;
}

CaseResult Pipeline::await(std::size_t index) {
    const std::stop_callback on_cancel(trial_.request.cancel, [this] { stop(); });
    std::unique_lock lock(mutex_);
    if (workers_.empty()) {
        const std::size_t count = trial_.hole.cases.size();
        while (idle_.size() < count) idle_.insert(idle_.end(), idle_.size());
        while (workers_.size() < std::min<std::size_t>(trial_.request.jobs, count))
            workers_.emplace_back([this] { work(); });
    }
    wanted_ = index;
    for (auto& [passed_over, source] : running_) {
        if (passed_over < index) source.request_stop();
    }
    changed_.notify_all();
    changed_.wait(lock, [&] { return stopped_ || done_.contains(index) || errors_.contains(index); });
    if (errors_.contains(index)) std::rethrow_exception(errors_[index]);
    return stopped_ ? CaseResult() : std::move(done_.extract(index).mapped());
}

void Pipeline::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return stopped_ || idle_.lower_bound(wanted_) != idle_.end(); });
        if (stopped_) return;
        const std::size_t index = idle_.extract(idle_.lower_bound(wanted_)).value();
        const std::stop_token cancel = running_[index].get_token();
        lock.unlock();
        CaseResult result;
        std::exception_ptr error;
        try {
            result = judge_case(trial_, trial_.hole.cases[index], cancel);
        } catch (...) {
            error = std::current_exception();
        }
        lock.lock();
        running_.erase(index);
        if (cancel.stop_requested()) {
            idle_.insert(index);
        } else if (error) {
            errors_[index] = error;
        } else {
            done_[index] = std::move(result);
        }
        changed_.notify_all();
    }
}

void Pipeline::stop() {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    for (auto& [index, source] : running_) source.request_stop();
    changed_.notify_all();
}

}  // namespace bunker::judge
