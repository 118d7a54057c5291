#include "service/time_limit.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <cmath>

#include "encoding/digest.hpp"
#include "hole/digest.hpp"
#include "hole/fields.hpp"
#include "hole/formats/find.hpp"
#include "judge/judge.hpp"
#include "judge/parallel.hpp"
#include "service/examples.hpp"

namespace bunker::service {
namespace {

using hole::Expectation;
using judge::InferredLimit;
using judge::PreparedHole;
using judge::Request;
using judge::Result;
using judge::Runner;
using judge::Verdict;

constexpr cache::Section time_limits{"time-limits"};
constexpr Duration patience = std::chrono::seconds(30);

// An example that puts a lower bound on the limit.
struct Measure {
    std::string name;
    std::vector<Expectation> bounds;
    Request request;
    Result result;

    bool is_about(const std::string& case_name) const {
        return std::ranges::any_of(bounds, [&](const Expectation& each) { return service::is_about(each, case_name); });
    }
};

std::vector<Measure> measures_for(Runner& runner, const HoleCache::Prepared& prepared,
                                  std::vector<std::string>& warnings) {
    const std::unique_ptr<Executor> here = local_executor(runner);
    std::vector<Measure> measures;
    for (const hole::Example& example : hole::read_examples(prepared->stated()).solutions) {
        Measure measure{.name = example.name, .bounds = example.expectations};
        std::erase_if(measure.bounds, [](const Expectation& each) { return each.bound != Expectation::Bound::lower; });
        if (measure.bounds.empty() || !example.why_skipped.empty()) continue;
        try {
            measure.request = request_for(example, {.hole = prepared, .limits = {.cpu = patience}}, *here);
            measures.push_back(std::move(measure));
        } catch (const BadRequest& error) {
            warnings.push_back(fmt::format("{} has no part in the time limit: {}", example.name, error.what()));
        }
    }
    return measures;
}

// A limit fits one machine only.
std::string key_of(PreparedHole& prepared, const std::vector<Measure>& measures) {
    cache::Key key;
    utsname host{};
    uname(&host);
    key.add_all({host.nodename, hole::digest_of(prepared.stated())});
    for (const Measure& measure : measures) {
        const Request& request = measure.request;
        key.add_all({request.language, request.entry, judge::environment_of(*request.toolchain),
                     prepared.checkers_environment()});
        for (const Expectation& bound : measure.bounds) key.add(bound.cases);
        encoding::add_to(key, request.files);
    }
    return key.finish();
}

// On only the cases that count, since it may be hopeless on others, and no further than its first time-out.
void run(Runner& runner, Measure& measure) {
    const hole::Hole& whole = measure.request.hole->stated();
    const auto is_other = [&measure](const hole::Case& each) { return !measure.is_about(each.name); };
    if (std::ranges::any_of(whole.cases, is_other)) {
        hole::Hole part = whole;
        std::erase_if(part.cases, is_other);
        if (part.cases.empty()) return;
        part.scoring.reset();
        measure.request.hole = std::make_shared<PreparedHole>(std::move(part));
    }
    std::stop_source enough;
    measure.request.cancel = enough.get_token();
    measure.result = judge::judge(runner, measure.request, [&enough](const judge::CaseResult& each) {
        if (each.finding.verdict == Verdict::TLE) enough.request_stop();
    });
    if (enough.stop_requested()) measure.result.finding = {Verdict::TLE};
}

bool is_usable(const Measure& measure) {
    const Verdict verdict = measure.result.finding.verdict;
    const auto must_pass = [](const Expectation& each) { return each.permitted == hole::Verdicts{Verdict::AC}; };
    if (verdict == Verdict::CE || verdict == Verdict::JE || verdict == Verdict::TLE) return false;
    return verdict == Verdict::AC || !std::ranges::all_of(measure.bounds, must_pass);
}

InferredLimit infer(Runner& runner, const HoleCache::Prepared& prepared, std::vector<Measure>& measures,
                    InferredLimit limit, const std::string& key, unsigned jobs) {
    const hole::Hole& hole = prepared->stated();
    if (const auto entry = cache::recall(time_limits, key)) {
        return {.cpu = Duration(std::stoll(entry->at(0))), .warnings = {entry->begin() + 1, entry->end()}};
    }
    prepared->checkers(runner);
    jobs = std::min(jobs, judge::usable_cores());
    for (Measure& measure : measures) measure.request.jobs = judge::jobs_for_each(measures.size(), jobs);
    judge::for_each_index(measures.size(), jobs, [&](std::size_t index) { run(runner, measures[index]); });

    std::optional<Duration> longest;
    bool is_sure = true;
    for (Measure& measure : measures) {
        const Verdict verdict = measure.result.finding.verdict;
        is_sure = is_sure && verdict != Verdict::JE;
        if (!is_usable(measure)) {
            limit.warnings.push_back(
                fmt::format("{} has no part in the time limit: it got {}", measure.name, name_of(verdict)));
        } else if (!measure.result.cases.empty()) {
            longest = std::max(longest.value_or(Duration()), slowest(measure.result, {}));
            if (measure.request.hole == prepared) limit.runs[measure.name] = std::move(measure.result);
        }
    }
    if (longest) {
        const double steps = std::ceil(*longest * hole.timing.multiplier / hole.timing.resolution);
        limit.cpu = hole.timing.resolution * std::max<std::int64_t>(1, std::llround(steps));
    } else {
        limit.warnings.push_back(
            fmt::format("no time limit is stated, and no solution gives one, so it is {}", text::show(limit.cpu)));
    }
    cache::Entry entry{std::to_string(limit.cpu.count())};
    std::ranges::copy(limit.warnings, std::back_inserter(entry));
    if (is_sure) cache::remember(time_limits, key, entry);
    return limit;
}

}  // namespace

std::shared_ptr<const InferredLimit> inferred_time_limit(Runner& runner, HoleCache& holes,
                                                         const HoleCache::Prepared& hole, unsigned jobs) {
    InferredLimit start{.cpu = hole->stated().limits.cpu};
    std::vector<Measure> measures = measures_for(runner, hole, start.warnings);
    const std::string key = key_of(*hole, measures);
    // Requests with the same key wait for one inference, which would otherwise disturb its own timing.
    const HoleCache::Prepared owner =
        holes.keep(key, std::make_shared<PreparedHole>(hole::Hole(), std::nullopt, *hole));
    return {owner, &owner->time_limit([&] { return infer(runner, hole, measures, start, key, jobs); })};
}

}  // namespace bunker::service
