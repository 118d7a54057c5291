#include "language/toolchain/version_cache.hpp"

#include <algorithm>
#include <sstream>

#include "cache/cache.hpp"
#include "text/unicode.hpp"

namespace bunker::language {
namespace {

constexpr cache::Section versions{"versions"};
constexpr std::size_t longest_version = 200;

std::string key_of(const Root& root, const Words& command, const std::vector<std::filesystem::path>& support = {}) {
    cache::Key key;
    key.add(root.toolchain);
    key.add_all(command);
    key.add_all(root.environment);
    for (const std::filesystem::path& file : support) key.add_stamp(file);
    return key.finish();
}

std::string first_line(const std::string& printed) {
    std::istringstream lines(printed);
    std::string line;
    std::getline(lines >> std::ws, line);
    line = text::head(line, longest_version);
    return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

}  // namespace

std::optional<std::string> VersionCache::version_of(const Root& root, const Profile& profile, const Ask& ask) {
    if (profile.version.empty()) return std::nullopt;
    const std::optional<std::string> version = recall_or(key_of(root, profile.version, profile.support), [&] {
        const std::optional<std::string> printed = ask(version_invocation(profile));
        return printed ? std::optional(first_line(*printed)) : std::nullopt;
    });
    return version == "" ? std::nullopt : version;
}

std::string VersionCache::standard_of(const Root& root, const Compiler& compiler,
                                      const std::function<bool(Invocation)>& succeeds) {
    if (compiler.standards.empty()) return "";
    if (compiler.probe.empty()) return compiler.standards[0];
    Words question = compiler.probe;
    std::ranges::copy(compiler.standards, std::back_inserter(question));
    const auto probe_each = [&]() -> std::optional<std::string> {
        for (const std::string& standard : compiler.standards) {
            if (succeeds(probe_invocation(compiler, standard))) return standard;
        }
        return std::nullopt;
    };
    return recall_or(key_of(root, question), probe_each).value_or(compiler.standards[0]);
}

std::optional<std::string> VersionCache::recall_or(const std::string& key,
                                                   const std::function<std::optional<std::string>()>& ask) {
    const std::lock_guard lock(mutex_);
    if (!known_.contains(key)) {
        std::optional<cache::Entry> entry = cache::recall(versions, key);
        if (!entry) {
            const std::optional<std::string> answer = ask();
            if (!answer) return std::nullopt;
            entry = {*answer};
            cache::remember(versions, key, *entry);
        }
        known_[key] = entry->at(0);
    }
    return known_[key];
}

}  // namespace bunker::language
