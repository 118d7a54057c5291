#include "language/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/catalog.hpp"
#include "os/error.hpp"
#include "os/file.hpp"
#include "text/names.hpp"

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

}  // namespace

Recipe::Recipe(Profile profile, Rules rules, std::vector<NamedFile> files)
    : profile_(std::move(profile)), rules_(std::move(rules)), files_(std::move(files)) {
    choose_sources();
    for (const fs::path& file : profile_.support) {
        support_.push_back({file.filename(), os::read_file(file, largest_support_file.count), true});
    }
}

void Recipe::choose_sources() {
    if (files_.size() == 1) {
        files_[0].name = entry_ = profile_.source;
        sources_ = {entry_};
        return;
    }
    const std::string main = text::lower(fs::path(profile_.source).stem().native());
    Words entries;
    for (NamedFile& file : files_) {
        if (!is_source(profile_, file.name)) continue;
        const fs::path path = file.name;
        file.name = fs::path(path).replace_extension(text::lower(path.extension().native()));
        // With "./" no name can pass for an option.
        sources_.push_back("./" + file.name);
        if (text::lower(path.stem().native()) == main) entries.push_back(sources_.back());
    }
    for (const NamedFile& file : files_) {
        if (std::ranges::count(files_, file.name, &NamedFile::name) > 1) {
            throw NoSource(fmt::format("two files are named {}, but for letter case", file.name));
        }
    }
    if (sources_.empty()) {
        throw NoSource(fmt::format("there is no {} file ({})", profile_.title, fmt::join(profile_.extensions, ", ")));
    }
    if (sources_.size() == 1) entries = sources_;
    if (entries.size() == 1) entry_ = entries[0];
    const bool needs_entry = mentions(profile_.command, "{source}") ||
                             (profile_.compiler && mentions(profile_.compiler->command, "{source}"));
    if (needs_entry && entry_.empty()) {
        throw NoSource(
            fmt::format("of the {} source files, name the one to start {}", sources_.size(), profile_.source));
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
    const Bytes heap = std::max({memory - profile_.runtime_memory, Bytes{memory.count / 2}, mib(8)});
    const Bytes stack = std::min(memory, mib(1024));
    const std::map<std::string, std::string, std::less<>> values{
        {"source", entry_},
        {"memory_mib", std::to_string(memory.mib())},
        {"heap_mib", std::to_string(heap.mib())},
        {"young_mib", std::to_string(std::min<std::uint64_t>(heap.mib() / 8, 64))},
        {"nursery_mib", std::to_string(std::clamp<std::uint64_t>(heap.mib() / 24, 1, 16))},
        {"stack_kib", std::to_string(stack.kib())}};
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
