#include "batch/batch.hpp"

#include <algorithm>

#include "judge/judge.hpp"
#include "judge/parallel.hpp"

namespace bunker::batch {
namespace {

using judge::Verdict;

class Run {
  public:
    Run(const Batch& batch, Grades& grades) : batch_(batch), grades_(grades), done_(grades.size()) {}

    bool all() {
        grades_.passed_over.resize(grades_.size());
        for (Results& results : grades_.problems) results.saved.resize(grades_.size());
        judge::for_each_index(grades_.size(), batch_.jobs, [this](std::size_t index) { one(index); });
        return shown_ == grades_.size();
    }

  private:
    void one(std::size_t index) {
        if (batch_.cancel.stop_requested()) return;
        HandIns hand_ins = hand_ins_of(index);
        grades_.passed_over[index] = std::move(hand_ins.passed_over);
        bool any_saved = false;
        bool any_judged = false;
        for (std::size_t place = 0; place < grades_.problems.size(); ++place) {
            HandIn& hand_in = hand_ins.by_problem[place];
            Results& results = grades_.problems[place];
            std::vector<Listing> sources = sources_of(place, hand_in);
            const service::Service::Kept kept = judge_hand_in(place, hand_in);
            if (batch_.cancel.stop_requested()) return;
            if (kept.result.finding.passed() && kept.result.deductions.empty()) sources.clear();
            const store::Id id = kept.id ? *kept.id : results.store.add("", kept.result);
            results.saved[index] = {std::move(hand_in.inventory), std::move(sources), id};
            any_saved |= kept.was_saved;
            any_judged |= !kept.was_saved && hand_in.problem.empty();
        }
        finish(index, any_saved && !any_judged);
    }

    // Such as a full disk, which is not the author's fault.
    HandIns hand_ins_of(std::size_t index) const try {
        return read_hand_ins(grades_.roster.authors[index], grades_.assignment, batch_.tree, index);
    } catch (const std::exception& error) {
        return {std::vector(grades_.problems.size(), HandIn{.problem = error.what(), .fault = "sandbox"})};
    }

    std::vector<Listing> sources_of(std::size_t place, const HandIn& hand_in) const {
        if (!batch_.keeps_sources) return {};
        return listings_of(hand_in, classifier(place), room_for_listing(grades_.size() * grades_.problems.size()));
    }

    service::Service::Kept judge_hand_in(std::size_t place, HandIn& hand_in) const try {
        if (!hand_in.fault.empty()) return unjudged(place, hand_in, {Verdict::JE, hand_in.fault, hand_in.problem});
        if (!hand_in.problem.empty()) return unjudged(place, hand_in, {Verdict::CE, "no_source", hand_in.problem});
        return batch_.service.judge_or_recall(request_for(place, hand_in), grades_.problems[place].store, {});
    } catch (const BadRequest& error) {
        return unjudged(place, hand_in, {Verdict::JE, "refused", error.what()});
    } catch (const std::exception& error) {
        return unjudged(place, hand_in, {Verdict::JE, "sandbox", error.what()});
    }

    const FileClassifier& classifier(std::size_t place) const { return grades_.assignment.problems[place].classifier; }

    judge::Request request_for(std::size_t place, HandIn& hand_in) const {
        judge::Request request = batch_.bases[place];
        request.language = classifier(place).language_is_named() ? classifier(place).language() : hand_in.language;
        request.files = std::move(hand_in.files);
        request.entry = hand_in.inventory.entry;
        request.jobs = judge::jobs_for_each(grades_.size(), batch_.jobs);
        request.cancel = batch_.cancel;
        return request;
    }

    service::Service::Kept unjudged(std::size_t place, const HandIn& hand_in, judge::Finding finding) const {
        judge::Result result = judge::unjudged(batch_.service.runner(), batch_.bases[place], std::move(finding));
        result.language = hand_in.language;
        return {.result = std::move(result)};
    }

    void finish(std::size_t index, bool was_saved) {
        const std::lock_guard lock(mutex_);
        done_[index] = true;
        batch_.on_done(was_saved);
        while (shown_ < done_.size() && done_[shown_]) batch_.on_grade(grades_.grade(shown_++));
    }

    const Batch& batch_;
    Grades& grades_;
    std::mutex mutex_;
    std::vector<bool> done_;
    std::size_t shown_ = 0;
};

}  // namespace

bool judge_all(const Batch& batch, Grades& grades) {
    return Run(batch, grades).all();
}

}  // namespace bunker::batch
