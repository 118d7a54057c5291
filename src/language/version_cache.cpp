#include "language/version_cache.hpp"

#include <sstream>

#include "os/error.hpp"
#include "os/file.hpp"
#include "os/places.hpp"
#include "rootfs/digest.hpp"
#include "text/unicode.hpp"

namespace bunker::language {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t longest_version = 200;

std::string key_of(const Root& root, const Profile& profile, const Invocation& invocation) {
    rootfs::Hasher hasher;
    const auto add = [&hasher](std::string_view part) { hasher.add(fmt::format("{}:{}", part.size(), part)); };
    add(toolchain_identity(root, profile));
    for (const std::string& word : invocation.command) add(word);
    for (const std::string& variable : root.environment) add(variable);
    for (const NamedFile& file : invocation.given) add(file.content);
    const std::string digest = hasher.finish();
    return digest.substr(digest.find(':') + 1);
}

std::string first_line(const std::string& printed) {
    std::istringstream lines(printed);
    std::string line;
    std::getline(lines >> std::ws, line);
    line = text::head(line, longest_version);
    return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

// A file that a crash has cut short lacks its line ending.
std::optional<std::string> recall(const std::string& key) {
    const auto folder = os::cache_folder();
    if (!folder) return std::nullopt;
    try {
        const std::string saved = os::read_file(*folder / "versions" / key, longest_version + 1);
        return saved.ends_with('\n') ? std::optional(first_line(saved)) : std::nullopt;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

void remember(const std::string& key, const std::string& version) {
    const auto folder = os::cache_folder();
    if (!folder) return;
    try {
        fs::create_directories(*folder / "versions");
        os::replace_file(*folder / "versions" / key, version + "\n");
    } catch (const std::runtime_error&) {
        return;  // the next process asks again
    }
}

}  // namespace

std::optional<std::string> VersionCache::version_of(const Root& root, const Profile& profile, const Ask& ask) {
    if (profile.version.empty()) return std::nullopt;
    Invocation invocation = version_invocation(profile);
    const std::string key = key_of(root, profile, invocation);
    const std::lock_guard lock(mutex_);
    if (!known_.contains(key)) {
        std::optional<std::string> version = recall(key);
        if (!version) {
            const std::optional<std::string> printed = ask(std::move(invocation));
            if (!printed) return std::nullopt;
            version = first_line(*printed);
            remember(key, *version);
        }
        known_[key] = *version;
    }
    return known_[key].empty() ? std::nullopt : std::optional(known_[key]);
}

}  // namespace bunker::language
