#include "language/policy.hpp"

#include <algorithm>
#include <map>

#include "cache/cache.hpp"
#include "config/table.hpp"
#include "os/file.hpp"
#include "os/places.hpp"
#include "sandbox/isolation.hpp"
#include "text/names.hpp"

namespace bunker::language {
namespace {

using sandbox::Rule;

sandbox::Condition read_condition(const config::Table& table) {
    using Test = sandbox::Condition::Test;
    table.allow_only({"argument", "mask", "is", "above"});
    sandbox::Condition condition{.argument = static_cast<unsigned>(table.integer("argument", 0, 5).value_or(0))};
    if (const auto mask = table.integer("mask", 1, INT64_MAX)) condition.mask = *mask;
    for (const auto& [key, test] : {std::pair{"is", Test::is}, {"above", Test::above}}) {
        for (const std::int64_t value : table.integers(key)) {
            condition.values.push_back(value);
            condition.test = test;
        }
    }
    const bool takes_one = condition.test != Test::is;
    if (condition.values.empty() || (takes_one && (condition.values.size() > 1 || table.has("mask")))) {
        table.fail("is", R"(a condition needs "is", or "above" with one value and no mask)");
    }
    const auto is_past_mask = [&condition](std::uint64_t value) { return (value & ~condition.mask) != 0; };
    if (std::ranges::any_of(condition.values, is_past_mask)) table.fail("is", "a value has bits that the mask lacks");
    return condition;
}

void read_answer(Rule& rule, const std::string& answer) {
    const std::map<std::string, int> errors{
        {"ignore", 0},      {"EPERM", EPERM},   {"EINVAL", EINVAL},        {"EACCES", EACCES},
        {"ENOLCK", ENOLCK}, {"ENOTTY", ENOTTY}, {"EOPNOTSUPP", EOPNOTSUPP}};
    if (const auto found = errors.find(answer); found != errors.end()) {
        rule.answer = Rule::Answer::refuse;
        rule.error = found->second;
    } else if (answer == "forbid") {
        rule.answer = Rule::Answer::forbid;
    } else if (answer == "ask") {
        rule.answer = Rule::Answer::ask;
    } else if (answer != "allow") {
        throw BadRequest("unknown answer \"{}\"", answer);
    }
}

Rule read_rule(const config::Table& table, const std::vector<std::string>& exceptions) {
    table.allow_only({"calls", "when", "answer", "exception", "isolation", "architecture"});
    Rule rule{.calls = table.texts("calls")};
    for (const std::string& call : rule.calls) {
        if (!sandbox::is_call(call)) table.fail("calls", fmt::format("unknown system call \"{}\"", call));
    }
    for (const config::Table& condition : table.tables("when")) rule.when.push_back(read_condition(condition));
    if (std::ranges::find(exceptions, table.text("exception")) == exceptions.end()) {
        table.blame("answer", [&] { read_answer(rule, table.required_text("answer")); });
    }
    return rule;
}

std::filesystem::path policies_folder() {
    return os::bundled_folder() / "profiles/policies";
}

}  // namespace

std::vector<Rule> rules_of(const PolicyChoice& choice) {
    std::vector<Rule> rules;
    for (std::optional<std::string> name = choice.name; name;) {
        const auto table = config::Table::read(policies_folder() / (*name + ".toml"));
        table.allow_only({"extends", "rule"});
        for (const config::Table& rule : table.tables("rule")) {
            const auto only = rule.parsed("isolation", sandbox::parse_isolation).value_or(std::nullopt);
            if (rule.has("architecture") && rule.text("architecture") != sandbox::own_architecture) continue;
            if (!only || only == sandbox::current_isolation()) rules.push_back(read_rule(rule, choice.exceptions));
        }
        name = table.text("extends");
    }
    return rules;
}

std::string parse_policy_name(const std::string& typed) {
    const std::vector<std::string> names{golf_policy, contest_policy, build_policy};
    std::string name = text::lower(typed);
    if (std::ranges::find(names, name) == names.end()) throw BadRequest("{}", text::unknown("policy", typed, names));
    return name;
}

sandbox::Filter filter_for(const PolicyChoice& choice) {
    constexpr cache::Section filters{"filters"};
    cache::Key parts;
    parts.add_all({choice.name, name_of(sandbox::current_isolation())});
    parts.add_all(choice.exceptions);
    parts.add_stamp("/proc/self/exe");
    for (const std::filesystem::path& file : os::list_folder(policies_folder())) parts.add_stamp(file);
    const std::string key = parts.finish();
    if (const auto entry = cache::recall(filters, key))
        return {.instructions = entry->at(0), .forbids = !entry->at(1).empty(), .asks = !entry->at(2).empty()};
    sandbox::Filter filter = sandbox::compile_filter(rules_of(choice));
    cache::remember(filters, key, {filter.instructions, filter.forbids ? "forbids" : "", filter.asks ? "asks" : ""});
    return filter;
}

}  // namespace bunker::language
