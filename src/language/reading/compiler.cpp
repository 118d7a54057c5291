#include "language/reading/compiler.hpp"

#include <algorithm>

#include "language/limits.hpp"
#include "language/placeholders.hpp"
#include "language/reading/keys.hpp"
#include "text/names.hpp"

namespace bunker::language {

using config::Table;

namespace {

WarmCompile read_warm(const Table& table) {
    table.allow_only({"build", "command", "when", "opening", "options", "after"});
    WarmCompile warm{.build = table.texts("build"), .command = table.texts("command"), .when = table.texts("when")};
    check_command(table, "build", warm.build);
    check_command(table, "command", warm.command);
    check_placeholders(table, "command", warm.command);
    take_regex(table, "opening", warm.opening);
    take_regex(table, "options", warm.options);
    warm.after = static_cast<unsigned>(table.integer("after", 0, 1'000'000).value_or(warm.after));
    return warm;
}

Adaptation read_adaptation(const Table& table) {
    table.allow_only({"when", "extensions", "options", "files"});
    Adaptation adaptation;
    take_regex(table, "when", adaptation.when);
    take_extensions(table, adaptation.extensions);
    take(table, "options", adaptation.options);
    for (const Table& files : table.tables("files")) {
        for (const std::string& name : files.keys()) {
            check_file_name(files, name, name);
            adaptation.files.push_back({name, files.required_text(name)});
        }
    }
    return adaptation;
}

Retry read_retry(const Table& table) {
    table.allow_only({"when", "standard", "options"});
    Retry retry;
    retry.when = table.required_text("when");
    take_regex(table, "when", retry.when);
    retry.standard = table.text_or_number("standard").value_or("");
    take(table, "options", retry.options);
    return retry;
}

void read_ways(const Table& table, Compiler& compiler) {
    take(table, "standards", compiler.standards);
    take(table, "probe", compiler.probe);
    if (!compiler.probe.empty()) check_command(table, "probe", compiler.probe);
    const bool is_for_warm = std::ranges::any_of(
        compiler.warm, [](const WarmCompile& warm) { return has_placeholder(warm.command, "standard"); });
    if (!has_placeholder(compiler.command, "standard") && !is_for_warm) {
        compiler.standards.clear();
    } else if (compiler.standards.empty()) {
        table.fail("command", R"({standard} needs "standards", such as standards = ["23", "20"])");
    }
    if (table.has("adapt")) compiler.adaptations.clear();
    for (const Table& each : table.tables("adapt")) compiler.adaptations.push_back(read_adaptation(each));
    if (table.has("retry")) compiler.retries.clear();
    for (const Table& each : table.tables("retry")) compiler.retries.push_back(read_retry(each));
}

}  // namespace

void read_compile(const Table& table, Compiler& compiler) {
    table.allow_only(with_limit_keys({"command", "outputs", "keeps_folder", "watch", "warm", "standards", "probe",
                                      "adapt", "retry", "warning_options", "warning_pattern", "support"}));
    take(table, "command", compiler.command);
    take(table, "outputs", compiler.outputs);
    for (const std::string& output : compiler.outputs) check_file_name(table, "outputs", output);
    take(table, "keeps_folder", compiler.keeps_folder);
    take(table, "warning_options", compiler.warning_options);
    take_regex(table, "warning_pattern", compiler.warning_pattern);
    take(table, "watch", compiler.watch);
    for (const std::string& path : compiler.watch) {
        if (!path.starts_with('/')) table.fail("watch", fmt::format("\"{}\" is not an absolute path", path));
    }
    // An inherited warm command would stand in for a command that is no longer there.
    if (table.has("command") || table.has("warm")) compiler.warm.clear();
    for (const Table& each : table.tables("warm")) compiler.warm.push_back(read_warm(each));
    read_ways(table, compiler);
    compiler.limits = read_limits(table).over(compiler.limits);
}

void fix_standard(Profile& profile, const std::string& standard) {
    if (!profile.compiler || profile.compiler->standards.empty()) {
        throw BadRequest("the language {} has no standards to choose from", profile.name);
    }
    Words& standards = profile.compiler->standards;
    const auto found = std::ranges::find(standards, standard);
    if (found == standards.end()) throw BadRequest("{}", text::unknown("standard", standard, standards));
    standards.erase(standards.begin(), found);
    std::erase_if(profile.compiler->retries, [](const Retry& retry) { return !retry.standard.empty(); });
}

}  // namespace bunker::language
