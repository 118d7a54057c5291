#include "hole/own_format.hpp"

#include <map>

#include "hole/delivery.hpp"
#include "hole/plain_folder.hpp"
#include "language/sources.hpp"
#include "text/names.hpp"

namespace bunker::hole {

namespace fs = std::filesystem;
using config::Table;

namespace {

compare::Rule read_comparison(const Table& table) {
    const auto trim = table.text("trim");
    const std::string mode = text::lower(table.text("compare").value_or(trim ? "exact" : "lines"));
    const compare::Rule plain = table.blame("compare", [&] { return compare::parse_rule(mode, {}); });
    if (trim && plain.mode != compare::Mode::exact) table.fail("trim", R"("trim" goes with compare = "exact" only)");
    std::vector<std::string> flags = table.texts("compare_flags");
    if (trim) flags.push_back(*trim);
    for (std::string& flag : flags) flag = text::lower(flag);
    return table.blame(trim ? "trim" : "compare_flags", [&] { return compare::parse_rule(mode, flags); });
}

Delivery::By parse_way(const std::string& typed) {
    const std::map<std::string, Delivery::By> ways{{"stdin", Delivery::By::standard_input},
                                                   {"arguments", Delivery::By::arguments},
                                                   {"constant", Delivery::By::constant}};
    const auto found = ways.find(text::lower(typed));
    if (found == ways.end()) throw BadRequest("{}", text::unknown("input", typed, {"stdin", "arguments", "constant"}));
    return found->second;
}

Delivery read_delivery(const Table& table) {
    const auto name = table.text("constant");
    const auto usual = name ? Delivery::By::constant : Delivery::By::standard_input;
    Delivery delivery{.by = table.parsed("input", parse_way).value_or(usual), .constant = name.value_or("")};
    if ((delivery.by == Delivery::By::constant) != name.has_value()) {
        table.fail("input", R"(input = "constant" and a name, such as constant = "NUM", go together)");
    }
    if (name) table.blame("constant", [&] { language::check_constant_name(*name); });
    return delivery;
}

// `KEY = "FILE"`, and perhaps `KEY_language`.
std::optional<Helper> read_helper(const Table& table, const std::string& key, const fs::path& folder) {
    return table.parsed(key, [&](const std::string& file) {
        return Helper{.language = table.text(key + "_language").value_or("auto"),
                      .files = language::read_sources(folder / file)};
    });
}

void read_settings(Hole& hole, const Table& table, const fs::path& folder) {
    table.allow_only(
        language::with_limit_keys({"title", "statement", "golf", "policy", "disable", "compare", "compare_flags",
                                   "trim", "input", "constant", "generator", "generator_language"}));
    hole.title = table.text("title").value_or(hole.title);
    hole.statement = table.text("statement").value_or("");
    hole.golf = table.flag("golf").value_or(false);
    hole.limits = language::read_limits(table).over({});
    hole.rules.policy = table.parsed("policy", language::parse_policy_name)
                            .value_or(hole.golf ? language::golf_policy : language::contest_policy);
    for (const std::string& feature : table.texts("disable")) {
        hole.rules.disabled_features.push_back(text::lower(feature));
    }
    hole.comparison = read_comparison(table);
    hole.delivery = read_delivery(table);
    hole.generator = read_helper(table, "generator", folder);
}

}  // namespace

Hole read_own_hole(const fs::path& folder) {
    const std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
    Hole hole{.name = name, .title = name, .paths = {folder}};
    if (const auto settings = find_file(folder, "hole.toml")) read_settings(hole, Table::read(*settings), folder);
    add_case_files(hole, folder);
    for (Case& each : hole.cases) deliver_file(hole.delivery, each);
    if (hole.cases.empty() && !hole.generator) {
        throw BadRequest("{} has no cases; add NAME.in with NAME.out, or a generator in hole.toml", folder.string());
    }
    return hole;
}

}  // namespace bunker::hole
