#include "language/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/catalog.hpp"
#include "language/golf_stack.hpp"
#include "language/program/mentions.hpp"
#include "language/program/sources.hpp"
#include "language/regex.hpp"
#include "os/error.hpp"
#include "os/file.hpp"

namespace bunker::language {

namespace fs = std::filesystem;

namespace {

constexpr Bytes largest_support_file = mib(64);
constexpr std::size_t longest_match = 200;

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

// It is looked for in the entry or, where the compiler takes them all, in each source of the program.
std::optional<std::string> match_of(const Adaptation& adaptation, const Profile& profile, const Layout& layout) {
    const Words chosen = takes_entry(profile) ? Words{layout.entry} : layout.selections.at(0);
    const Names names(chosen.begin(), chosen.end());
    const Regex comment(profile.syntax.comment);
    const Regex when(adaptation.when);
    for (const NamedFile& file : layout.files) {
        if (!names.contains(file.name) && !names.contains("./" + file.name)) continue;
        if (std::ranges::count(adaptation.extensions, extension_of(file.name)) > 0) return "";
        const std::string code = comment.blank_out(file.content);
        for (const std::string_view found : when.find_all(code, 1)) return std::string(found.substr(0, longest_match));
    }
    return std::nullopt;
}

}  // namespace

std::vector<NamedFile> support_files(const Profile& profile) {
    std::vector<NamedFile> files;
    files.reserve(profile.support.size());
    for (const fs::path& file : profile.support) {
        files.push_back({file.filename(), os::read_file(file, largest_support_file.count), true});
    }
    return files;
}

Invocation version_invocation(const Profile& profile) {
    return {.command = profile.version, .given = support_files(profile), .policy = {.name = build_policy}};
}

Invocation probe_invocation(const Compiler& compiler, const std::string& standard) {
    return {.command = fill(compiler.probe, {{"standard", standard}}), .policy = {.name = build_policy}};
}

Recipe::Recipe(Profile profile, Rules rules, std::vector<NamedFile> files, const Additions& additions)
    : profile_(std::move(profile)),
      rules_(std::move(rules)),
      layout_(lay_out(profile_, std::move(files), additions)),
      support_(support_files(profile_)),
      compile_options_(additions.compile_options) {
    if (!profile_.compiler) return;
    if (is_golf()) append(compile_options_, profile_.golf.compile_options);
    for (const Adaptation& adaptation : profile_.compiler->adaptations) adapt(adaptation);
}

void Recipe::adapt(const Adaptation& adaptation) {
    const std::optional<std::string> match = match_of(adaptation, profile_, layout_);
    if (!match) return;
    append(compile_options_, fill(adaptation.options, {{"match", *match}}));
    for (const NamedFile& added : adaptation.files) {
        const auto clashes = [&added](const NamedFile& own) { return names_clash(own.name, added.name); };
        if (std::ranges::none_of(layout_.files, clashes)) layout_.files.push_back(added);
    }
}

Invocation Recipe::compile(const Compiler& compiler, const Attempt& attempt) const {
    Invocation invocation{.command = expand(compiler.command, compiler.limits.memory, false, attempt),
                          .given = support_,
                          .policy = {.name = build_policy}};
    // What only checks a source can put no data into the program.
    if (!is_golf() || (compiler.outputs.empty() && !compiler.keeps_folder)) return invocation;
    GolfNeeds needs{profile_.golf.library, profile_.needs, profile_.host_paths, true};
    append(needs.names, profile_.golf.compiler_library);
    needs.programs.push_back(invocation.command.at(0));
    invocation.golf_needs = std::move(needs);
    return invocation;
}

Invocation Recipe::run(Bytes memory, const Words& arguments, const std::vector<Constant>& constants) const {
    Invocation invocation{.command = expand(profile_.command, memory, !constants.empty()),
                          .policy = {.name = rules_.policy}};
    std::ranges::copy_if(support_, std::back_inserter(invocation.given), [this](const NamedFile& file) {
        return std::ranges::count(profile_.not_for_runs, file.name) == 0;
    });
    if (!can_take(profile_, arguments)) throw BadRequest("the language {} cannot take these arguments", profile_.name);
    append(invocation.command, arguments);
    invocation.environment = expand(profile_.run_environment, memory, false);
    if (rules_.policy == build_policy) append(invocation.environment, profile_.helper_environment);
    if (is_golf()) {
        append(invocation.environment, expand(profile_.golf.environment, memory, false));
        invocation.policy.exceptions = profile_.golf.exceptions;
        invocation.golf_needs = GolfNeeds{profile_.golf.library, {invocation.command.at(0)}, profile_.host_paths};
    }
    if (!constants.empty()) {
        if (!profile_.constants) throw BadRequest("the language {} takes no constants", profile_.name);
        invocation.given.push_back({profile_.constants->file, define_constants(*profile_.constants, constants)});
    }
    return invocation;
}

Words Recipe::options(bool with_constants) const {
    Words disabled = is_golf() ? profile_.golf.disabled : Words();
    for (const auto& [feature, names] : profile_.features) {
        if (std::ranges::count(rules_.disabled_features, feature) > 0) append(disabled, names);
    }
    Words words = profile_.options;
    if (is_golf()) append(words, profile_.golf.options);
    if (with_constants) append(words, profile_.constant_options);
    if (disabled.empty()) return words;
    for (const std::string& word : profile_.disable_options) {
        words.push_back(fill(word, {{"names", fmt::format("{}", fmt::join(disabled, ","))}}));
    }
    return words;
}

Words Recipe::expand(const Words& command, Bytes memory, bool with_constants, const Attempt& attempt) const {
    Placeholders values = memory_placeholders(memory, profile_.runtime_memory);
    if (is_golf()) {
        values["stack_bytes"] = std::to_string(golf_stack(memory).count);
        values["stack_kib"] = std::to_string(golf_stack(memory).kib());
    }
    values["source"] = values["entry"] = layout_.entry;
    values["standard"] = attempt.standard;
    Words words;
    for (const std::string& word : command) {
        if (word == "{sources}") {
            append(words, layout_.selections.at(attempt.selection));
        } else if (word == "{tests}") {
            append(words, layout_.tests);
        } else if (word == "{options}") {
            append(words, fill(options(with_constants), values));
        } else if (word == "{compile_options}") {
            append(words, compile_options_);
            append(words, attempt.options);
        } else if (word.contains("{include_folder}")) {
            for (const std::string& folder : layout_.include_folders) {
                words.push_back(fill(word, {{"include_folder", folder}}));
            }
        } else {
            words.push_back(fill(word, values));
        }
    }
    return words;
}

}  // namespace bunker::language
