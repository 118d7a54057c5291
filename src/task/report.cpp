#include "task/report.hpp"

#include <fmt/format.h>

#include <ctime>
#include <nlohmann/json.hpp>
#include <random>

#include "judge/verdict.hpp"
#include "text/json.hpp"

namespace bunker::task {
namespace {

using Json = nlohmann::ordered_json;
using Status = StepReport::Status;

std::int64_t milliseconds(Duration duration) {
    return std::chrono::duration_cast<std::chrono::milliseconds>(duration).count();
}

// RFC 3339.
std::string timestamp(Clock::time_point time) {
    const auto whole = std::chrono::floor<std::chrono::seconds>(time);
    const std::time_t seconds = Clock::to_time_t(whole);
    std::tm parts{};
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%FT%T", gmtime_r(&seconds, &parts));
    return fmt::format("{}.{:09}Z", text.data(), std::chrono::nanoseconds(time - whole).count());
}

const char* status_of(const sandbox::Outcome& outcome, const sandbox::Limits& limits) {
    using sandbox::Stop;
    if (outcome.stop == Stop::memory) return "MEMORY_LIMIT_EXCEEDED";
    if (outcome.stop == Stop::output) return "OUTPUT_LIMIT_EXCEEDED";
    if (outcome.stop == Stop::cpu_time) return "USER_TIME_LIMIT_EXCEEDED";
    if (outcome.stop == Stop::wall_time) {
        return outcome.cpu > limits.cpu ? "USER_TIME_LIMIT_EXCEEDED" : "WALL_TIME_LIMIT_EXCEEDED";
    }
    if (outcome.signal != 0) return "SIGNAL_TERMINATE";
    return outcome.clean() ? "NORMAL" : "RUNTIME_ERROR";
}

void describe_run(Json& json, const Command& command, const sandbox::Outcome& outcome) {
    json["type"] = command.compiles && outcome.clean() ? "run_compile" : "run_container";
    json["status"] = status_of(outcome, command.limits);
    json["exit_code"] = outcome.signal != 0 ? 128 + outcome.signal : outcome.exit_code;
    if (outcome.signal != 0) json["signal"] = judge::signal_name(outcome.signal);
    json["wall_time_ms"] = milliseconds(outcome.wall);
    json["cpu_user_time_ms"] = milliseconds(outcome.cpu - outcome.kernel_cpu);
    json["cpu_kernel_time_ms"] = milliseconds(outcome.kernel_cpu);
    json["memory_usage_kib"] = outcome.memory.kib();
}

struct Reporter {
    const Task& task;
    const std::vector<StepReport>& reports;

    Json members(const Group& group) const {
        Json json = group.kind == Group::Kind::parallel_list ? Json::array() : Json::object();
        for (const std::size_t member : group.members) {
            (json.is_array() ? json.emplace_back() : json[task.steps[member].name]) = of_step(member);
        }
        return json;
    }

    Json of_step(std::size_t index) const {
        const Step& step = task.steps[index];
        const StepReport& report = reports[index];
        const Group* group = std::get_if<Group>(&step.work);
        Json json;
        if (!step.tags.empty()) json["tags"] = step.tags;
        json["status"] = report.status == Status::skipped  ? "SKIPPED"
                         : report.status == Status::failed ? "FAILED"
                                                           : "SUCCESS";
        if (report.status != Status::skipped) {
            json["report"] = group != nullptr ? of_group(*group, report) : of_action(step, report);
        }
        json["embeds"] = report.embed_error.empty() ? Json(report.embeds) : Json(report.embed_error);
        if (group != nullptr) json[group->kind == Group::Kind::sequence ? "steps" : "parallel"] = members(*group);
        return json;
    }

    Json of_group(const Group& group, const StepReport& report) const {
        Json json{{"time_elapsed_ms", milliseconds(report.elapsed)}};
        std::vector<std::size_t> failed;
        for (std::size_t index = 0; index < group.members.size(); ++index) {
            if (reports[group.members[index]].status == Status::failed) failed.push_back(index);
        }
        if (failed.empty()) return json;
        if (group.kind == Group::Kind::sequence) {
            json["failed_at"] = task.steps[group.members[failed[0]]].name;
        } else {
            json["failed_count"] = failed.size();
            json["failed_indexes"] = failed;
        }
        return json;
    }

    static Json of_action(const Step& step, const StepReport& report) {
        Json json{{"run_at", timestamp(report.started)}, {"time_elapsed_ms", milliseconds(report.elapsed)}};
        if (report.outcome) {
            describe_run(json, std::get<Command>(step.work), *report.outcome);
        } else if (const auto* noop = std::get_if<Noop>(&step.work)) {
            json["type"] = "noop";
            json["test"] = noop->test;
        } else {
            json["type"] = "add_file";
            if (!report.failed_files.empty()) json["files"] = report.failed_files;
        }
        return json;
    }
};

}  // namespace

std::string random_id() {
    std::random_device dice;
    return fmt::format("{:08x}{:08x}", dice(), dice());
}

std::string completed_report(const std::string& id, const Task& task, const std::vector<StepReport>& reports) {
    Json status{{"submitted_at", timestamp(reports[0].started)}, {"id", id}};
    status["steps"] = Reporter{task, reports}.members(std::get<Group>(task.steps[0].work));
    return text::json_line(
        Json{{"id", id}, {"type", "COMPLETED"}, {"report_at", timestamp(Clock::now())}, {"status", std::move(status)}});
}

std::string error_report(const std::optional<std::string>& id, std::string_view error) {
    return text::json_line(Json{{"id", id ? Json(*id) : Json()}, {"type", "ERROR"}, {"error", error}});
}

}  // namespace bunker::task
