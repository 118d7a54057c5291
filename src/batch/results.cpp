#include "batch/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "batch/hint.hpp"
#include "os/error.hpp"
#include "report/terminal.hpp"
#include "text/base64.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace bunker::batch {
namespace {

using Json = nlohmann::json;
using judge::Verdict;

constexpr std::size_t longest_headline = 300;

template <class Value>
std::optional<Value> optional_at(const Json& object, const char* key) {
    const Json& value = object.at(key);
    return value.is_null() ? std::nullopt : std::optional(value.get<Value>());
}

Verdict verdict_named(const std::string& name) {
    for (int code = 0; code <= static_cast<int>(Verdict::JE); ++code) {
        if (judge::name_of(static_cast<Verdict>(code)) == name) return static_cast<Verdict>(code);
    }
    throw Fault("a result has the unknown verdict {}", name);
}

judge::Finding finding_in(const Json& object) {
    return {verdict_named(object.at("verdict")), optional_at<std::string>(object, "reason").value_or(""),
            object.at("message")};
}

std::string bytes_at(const Json& object, const std::string& key) {
    if (!object.contains(key + "_base64")) return object.at(key);
    return text::from_base64(object.at(key + "_base64")).value_or("");
}

judge::CaseResult case_in(const Json& object) {
    judge::CaseResult result;
    result.name = object.at("name");
    result.secret = object.at("secret");
    result.finding = finding_in(object);
    result.judge_message = object.at("judge_message");
    result.score = object.at("score");
    const Json& truncated = object.at("truncated");
    for (const auto& [key, stream] : {std::pair{"stdout", &result.output}, std::pair{"stderr", &result.error},
                                      std::pair{"expected", &result.expected}}) {
        *stream = {bytes_at(object, key), std::count(truncated.begin(), truncated.end(), key) > 0};
    }
    return result;
}

judge::Result result_in(const Json& object) {
    judge::Result result;
    result.language = object.at("language");
    result.finding = finding_in(object);
    result.score = object.at("score");
    result.max_score = optional_at<double>(object, "max_score");
    result.warnings = object.at("warnings");
    result.size = {object.at("size").at("bytes"), optional_at<std::uint64_t>(object.at("size"), "chars")};
    const Json& compile = object.at("compile");
    result.compilation.ok = compile.at("ok");
    result.compilation.log = {bytes_at(compile, "log"), compile.at("truncated")};
    for (const Json& each : object.at("groups")) {
        judge::GroupResult& group = result.groups.emplace_back();
        group.name = each.at("name");
        if (const auto verdict = optional_at<std::string>(each, "verdict")) group.verdict = verdict_named(*verdict);
        group.score = each.at("score");
        group.max_score = optional_at<double>(each, "max_score");
    }
    for (const Json& each : object.at("cases")) result.cases.push_back(case_in(each));
    return result;
}

// JSON has made the stray bytes of a name into U+FFFD.
bool is_same_name(const std::string& in_hole, const std::string& in_json) {
    return in_hole == in_json || (!text::count_characters(in_hole) && in_json.contains("\uFFFD"));
}

std::string_view last_line(std::string_view text) {
    text = text::trimmed(text);
    return text::trimmed(text.substr(text.rfind('\n') + 1));
}

// The first line that speaks of an error or an exception, with a colon after the word.
std::string_view error_line(std::string_view text) {
    const std::string lower = text::lower(text);
    const std::size_t at = std::min(lower.find("error:"), lower.find("exception:"));
    return at == std::string::npos ? "" : last_line(text.substr(0, text.find('\n', at)));
}

}  // namespace

std::size_t Row::cases_passed() const {
    return std::ranges::count_if(result.cases, [](const auto& each) { return each.finding.passed(); });
}

Row Results::row(std::size_t index) const {
    std::string json = state.read(saved.at(index).place);
    judge::Result result = result_in(Json::parse(json));
    Row row{roster.authors.at(index), saved[index].inventory, std::move(json), std::move(result)};
    auto next = row.result.cases.begin();
    for (const hole::Case& test : hole.cases) {
        const bool has_run = next != row.result.cases.end() && is_same_name(test.name, next->name);
        row.cases.push_back(has_run ? &*next++ : nullptr);
    }
    return row;
}

std::string score_text(double score) {
    return report::score_text(score, std::nullopt);
}

const std::string& message_for_teacher(const judge::CaseResult& result) {
    const bool is_withheld = result.finding.reason == "output_differs" && !result.judge_message.empty();
    return is_withheld ? result.judge_message : result.finding.message;
}

std::string headline(const Row& row) {
    const judge::Result& result = row.result;
    if (result.finding.passed()) return "";
    std::string line = result.finding.message.substr(0, result.finding.message.find('\n'));
    std::string_view detail = result.compilation.ok ? "" : error_line(result.compilation.log.bytes);
    const auto failed = std::ranges::find_if(result.cases, [&](const judge::CaseResult& each) {
        return !each.finding.passed() && each.finding.verdict == result.finding.verdict;
    });
    if (failed != result.cases.end()) {
        if (failed->finding.reason == "output_differs") {
            line = fmt::format("case {}: {}", failed->name, hint_for(*failed).value_or(message_for_teacher(*failed)));
        }
        if (result.finding.verdict == Verdict::RTE) detail = error_line(failed->error.bytes);
    }
    if (!detail.empty()) line += fmt::format(": {}", detail);
    return line.size() > longest_headline ? fmt::format("{}...", text::head(line, longest_headline)) : line;
}

}  // namespace bunker::batch
