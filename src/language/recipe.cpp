#include "language/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "language/catalog.hpp"
#include "language/placeholders.hpp"
#include "language/sources.hpp"
#include "os/error.hpp"
#include "os/file.hpp"
#include "text/names.hpp"
#include "text/saved.hpp"

namespace bunker::language {

namespace fs = std::filesystem;

namespace {

constexpr Bytes largest_support_file = mib(64);

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

bool mentions(const Words& command, std::string_view placeholder) {
    return std::ranges::any_of(command, [placeholder](const std::string& word) { return word.contains(placeholder); });
}

std::vector<NamedFile> support_files(const Profile& profile) {
    std::vector<NamedFile> files;
    files.reserve(profile.support.size());
    for (const fs::path& file : profile.support) {
        files.push_back({file.filename(), os::read_file(file, largest_support_file.count), true});
    }
    return files;
}

}  // namespace

bool takes_entry(const Profile& profile) {
    return mentions(profile.command, "{source}") ||
           (profile.compiler && mentions(profile.compiler->command, "{source}"));
}

Invocation version_invocation(const Profile& profile) {
    return {.command = profile.version, .given = support_files(profile), .policy = {.name = build_policy}};
}

Recipe::Recipe(Profile profile, Rules rules, std::vector<NamedFile> files, const Additions& additions)
    : profile_(std::move(profile)),
      rules_(std::move(rules)),
      files_(std::move(files)),
      support_(support_files(profile_)) {
    if (profile_.source.empty() && profile_.extensions.empty()) return;
    if (files_.size() == 1 && additions.files.empty()) {
        name_single_file();
    } else {
        add_files(additions.files);
        choose_sources();
        choose_entry(additions.entry);
    }
}

// An added file with an entry's name is a driver, and what starts. Without one, a single file is.
void Recipe::add_files(const std::vector<NamedFile>& more) {
    Words drivers = profile_.entries;
    std::erase_if(drivers, [&](const std::string& entry) {
        return std::ranges::none_of(more, [&](const NamedFile& added) {
            return is_source(profile_, added.name) &&
                   text::lower(fs::path(added.name).replace_extension().native()) == text::lower(entry);
        });
    });
    if (files_.size() == 1) {
        if (!is_source(profile_, files_[0].name)) name_single_file();
        profile_.entries.push_back(fs::path(files_[0].name).stem());
        sources_.clear();
    }
    if (!drivers.empty()) profile_.entries = std::move(drivers);
    for (const NamedFile& added : more) {
        std::erase_if(files_, [&](const NamedFile& file) { return names_clash(file.name, added.name); });
        files_.push_back(added);
    }
}

// Its own name could be anything, even that of a module that it imports. Its extension can matter: .mjs, .lhs.
void Recipe::name_single_file() {
    NamedFile& file = files_[0];
    entry_ = profile_.source;
    if (entry_.empty()) {
        entry_ = "main" + (is_source(profile_, file.name) ? extension_of(file.name) : profile_.extensions.at(0));
    }
    file.name = entry_;
    sources_ = {entry_};
}

void Recipe::choose_sources() {
    std::set<std::string> names;
    for (NamedFile& file : files_) {
        if (is_source(profile_, file.name)) {
            text::refuse_utf16(file.content, file.name);
            file.name = fs::path(file.name).replace_extension(extension_of(file.name));
            // With "./" no name can pass for an option.
            sources_.push_back("./" + file.name);
        }
        if (!names.insert(file.name).second) {
            throw NoSource(fmt::format("two files are named {}, but for letter case", file.name));
        }
    }
    if (sources_.empty()) {
        throw NoSource(fmt::format("there is no {} file ({})", profile_.title, fmt::join(profile_.extensions, ", ")));
    }
}

// The only source, or else the one with an entry's name that lies least deep.
void Recipe::choose_entry(const std::string& wanted) {
    if (!wanted.empty()) {
        profile_.entries = {is_source(profile_, wanted) ? fs::path(wanted).stem() : fs::path(wanted).filename()};
    }
    std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, Words> ranked;
    for (const std::string& source : sources_) {
        const std::string stem = text::lower(fs::path(source).stem().native());
        const auto found = std::ranges::find(profile_.entries, stem, text::lower);
        if (found == profile_.entries.end() && sources_.size() > 1) continue;
        ranked[{std::ranges::count(source, '/'), found - profile_.entries.begin()}].push_back(source);
    }
    if (!ranked.empty() && ranked.begin()->second.size() == 1) entry_ = ranked.begin()->second[0];
    if (takes_entry(profile_) && entry_.empty()) {
        throw NoSource(fmt::format("of the {} source files, name the one to start {}", sources_.size(),
                                   profile_.source.empty() ? "main" + profile_.extensions.at(0) : profile_.source));
    }
}

Invocation Recipe::compile(const Compiler& compiler) const {
    return {.command = expand(compiler.command, compiler.limits.memory, false),
            .given = support_,
            .policy = {.name = build_policy}};
}

Invocation Recipe::run(Bytes memory, const Words& arguments, const std::vector<Constant>& constants) const {
    Invocation invocation{.command = expand(profile_.command, memory, !constants.empty()),
                          .given = support_,
                          .policy = {.name = rules_.policy}};
    append(invocation.command, arguments);
    invocation.environment = expand(profile_.run_environment, memory, false);
    if (rules_.policy == golf_policy) invocation.policy.exceptions = profile_.golf_exceptions;
    if (!constants.empty()) {
        if (!profile_.constants) throw BadRequest("the language {} takes no constants", profile_.name);
        invocation.given.push_back({profile_.constants->file, define_constants(*profile_.constants, constants)});
    }
    return invocation;
}

Words Recipe::options(bool with_constants) const {
    const bool golf = rules_.policy == golf_policy;
    Words disabled = golf ? profile_.golf_disabled : Words();
    for (const auto& [feature, names] : profile_.features) {
        if (std::ranges::count(rules_.disabled_features, feature) > 0) append(disabled, names);
    }
    Words words = profile_.options;
    if (golf) append(words, profile_.golf_options);
    if (with_constants) append(words, profile_.constant_options);
    if (disabled.empty()) return words;
    for (const std::string& word : profile_.disable_options) {
        words.push_back(fill(word, {{"names", fmt::format("{}", fmt::join(disabled, ","))}}));
    }
    return words;
}

Words Recipe::expand(const Words& command, Bytes memory, bool with_constants) const {
    Placeholders values = memory_placeholders(memory, profile_.runtime_memory);
    values["source"] = entry_;
    Words words;
    for (const std::string& word : command) {
        if (word == "{sources}") {
            append(words, sources_);
            continue;
        }
        for (const std::string& part : word == "{options}" ? options(with_constants) : Words{word}) {
            words.push_back(fill(part, values));
        }
    }
    return words;
}

}  // namespace bunker::language
