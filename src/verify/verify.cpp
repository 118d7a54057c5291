#include "verify/verify.hpp"

#include <algorithm>

#include "hole/formats/find.hpp"
#include "judge/parallel.hpp"
#include "service/examples.hpp"
#include "verify/expectation.hpp"

namespace bunker::verify {
namespace {

using hole::Expectation;
using judge::Request;
using judge::Result;
using judge::Verdict;
using Status = Solution::Status;

Duration scaled(Duration time, double factor) {
    return std::chrono::duration_cast<Duration>(time * factor);
}

std::string seconds(Duration time) {
    return fmt::format("{:.2f} s", std::chrono::duration<double>(time).count());
}

class Verifier {
  public:
    Verifier(service::Service& service, const Request& base, std::size_t solutions)
        : service_(service), base_(base), hole_(base.hole->with_cases(service.runner())) {
        service.settle(base_);
        base_.jobs = judge::jobs_for_each(solutions, base.jobs);
        inferred_ = base_.inferred_limit.get();
        limits_ = base.limits.over(
            inferred_ == nullptr ? hole_.limits : language::LimitChoices{.cpu = inferred_->cpu}.over(hole_.limits));
    }

    Verification start() const {
        Verification made{.hole = hole_.name,
                          .seed = base_.hole->seed(),
                          .time_limit = limits_.cpu,
                          .inferred = inferred_ != nullptr,
                          .warnings = hole_.warnings};
        if (inferred_ != nullptr) std::ranges::copy(inferred_->warnings, std::back_inserter(made.warnings));
        return made;
    }

    Solution examine(const hole::Example& example) const {
        Solution solution{.name = example.name, .label = example.label, .message = example.why_skipped};
        if (!solution.message.empty()) return solution;
        try {
            const Request request = service::request_for(example, base_, service_.executor());
            const Result& result = solution.result.emplace(result_of(example, request));
            for (const Expectation& expected : example.expectations) {
                if (solution.message.empty()) solution.message = surprise_in(result, expected);
                if (solution.close.empty()) solution.close = closeness(request, result, expected);
            }
            solution.status = solution.message.empty() ? Status::agrees : Status::surprise;
        } catch (const BadRequest& error) {
            solution.message = error.what();
        }
        return solution;
    }

  private:
    // A run that helped to infer the limit need not be repeated, if it kept within that limit.
    Result result_of(const hole::Example& example, const Request& request) const {
        const language::LimitChoices& chosen = base_.limits;
        const bool as_inferred =
            inferred_ != nullptr && !chosen.memory && !chosen.output && !chosen.processes && !chosen.cpus;
        const auto within = [this](const judge::CaseResult& each) {
            return each.outcome && each.outcome->cpu <= limits_.cpu && each.outcome->wall <= limits_.wall;
        };
        if (!as_inferred || !inferred_->runs.contains(example.name)) return service_.judge(request);
        Result earlier = inferred_->runs.at(example.name);
        earlier.limits = limits_;
        const auto& toolchain = request.toolchain;
        const bool is_alike = base_.rootfs == language::automatic_root ||
                              (toolchain && toolchain->root.view.label == earlier.sandbox.rootfs &&
                               toolchain->profile.name == earlier.language);
        return is_alike && std::ranges::all_of(earlier.cases, within) ? earlier : service_.judge(request);
    }

    std::string closeness(Request request, const Result& result, const Expectation& expected) const {
        const auto timed_out = [&expected](const Result& judged) {
            return std::ranges::any_of(judged.cases, [&](const judge::CaseResult& each) {
                return each.finding.verdict == Verdict::TLE && service::is_about(expected, each.name);
            });
        };
        const hole::Timing& timing = hole_.timing;
        if (!timed_out(result)) {
            const Duration taken = service::slowest(result, expected);
            if (expected.bound == Expectation::Bound::none || scaled(taken, timing.multiplier) <= limits_.cpu)
                return "";
            return fmt::format("takes {}, and the limit is less than {} times that", seconds(taken), timing.multiplier);
        }
        // With more time, up to its first time-out, to see how much it lacked.
        if (expected.bound == Expectation::Bound::none) return "";
        request.limits.cpu = scaled(limits_.cpu, timing.margin);
        std::stop_source enough;
        request.cancel = enough.get_token();
        const Result longer = service_.judge(request, [&](const judge::CaseResult& each) {
            if (each.finding.verdict == Verdict::TLE && service::is_about(expected, each.name)) enough.request_stop();
        });
        if (enough.stop_requested() || longer.finding.verdict == Verdict::JE) return "";
        return fmt::format("gets {} in {}, which is within {} times the limit", name_of(overall_verdict(longer)),
                           seconds(service::slowest(longer, expected)), timing.margin);
    }

    service::Service& service_;
    Request base_;
    const hole::Hole& hole_;
    const judge::InferredLimit* inferred_ = nullptr;
    sandbox::Limits limits_;
};

}  // namespace

std::size_t Verification::count(Status status) const {
    return std::ranges::count(solutions, status, &Solution::status);
}

bool Verification::passed() const {
    return count(Status::agrees) > 0 && count(Status::surprise) == 0;
}

bool Verification::has_fault() const {
    return std::ranges::any_of(solutions, [](const Solution& each) {
        return each.status == Status::surprise && each.result && each.result->finding.verdict == Verdict::JE;
    });
}

Verification verify(service::Service& service, const Request& base,
                    const std::function<void(const Solution&)>& progress) {
    const hole::Examples examples = hole::read_examples(base.hole->stated());
    if (examples.solutions.empty()) throw BadRequest("{} has no example solutions", base.hole->stated().name);
    const Verifier verifier(service, base, examples.solutions.size());
    Verification verification = verifier.start();
    std::ranges::copy(examples.warnings, std::back_inserter(verification.warnings));

    std::mutex mutex;
    std::map<std::size_t, Solution> early;
    judge::for_each_index(examples.solutions.size(), base.jobs, [&](std::size_t index) {
        Solution solution = verifier.examine(examples.solutions[index]);
        const std::lock_guard lock(mutex);
        early.emplace(index, std::move(solution));
        while (auto next = early.extract(verification.solutions.size())) {
            progress(verification.solutions.emplace_back(std::move(next.mapped())));
        }
    });
    for (std::size_t index = 0; index < examples.solutions.size(); ++index) {
        const Solution& solution = verification.solutions.at(index);
        for (const Expectation& expected : examples.solutions[index].expectations) {
            const std::string words = solution.result ? shortfall_in(*solution.result, expected) : "";
            if (solution.status == Status::agrees && !words.empty())
                verification.warnings.push_back(solution.name + " " + words);
        }
    }
    return verification;
}

}  // namespace bunker::verify
