#include "language/profile.hpp"

#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "cache/cache.hpp"
#include "language/folder_names.hpp"
#include "language/reading/compiler.hpp"
#include "language/reading/coursework.hpp"
#include "language/reading/golf.hpp"
#include "language/reading/installed.hpp"
#include "language/reading/keys.hpp"
#include "os/file.hpp"
#include "os/places.hpp"
#include "text/names.hpp"

namespace bunker::language {

namespace fs = std::filesystem;
using config::Table;

namespace {

constexpr const char* frameworks_folder = "frameworks";

std::vector<fs::path> profile_folders() {
    const std::optional<fs::path> own = os::config_folder();
    const fs::path bundled = os::bundled_folder() / "profiles";
    return own ? std::vector{*own / "profiles", bundled} : std::vector{bundled};
}

// Every profile's name and file, in order of precedence.
std::vector<std::pair<std::string, fs::path>> profile_files(const fs::path& kind = "") {
    std::vector<std::pair<std::string, fs::path>> files;
    for (const fs::path& top : profile_folders()) {
        const fs::path folder = top / kind;
        if (std::error_code missing; !fs::is_directory(folder, missing)) continue;
        for (const fs::path& file : os::list_folder(folder)) {
            const std::string name = text::lower(file.stem().native());
            if (text::lower(file.extension().native()) == ".toml" && name[0] != '.') files.emplace_back(name, file);
        }
    }
    return files;
}

void add_support(const Table& table, const fs::path& folder, bool only_to_compile, Profile& profile) {
    for (const std::string& name : table.texts("support")) {
        if (std::error_code missing; !fs::is_regular_file(folder / name, missing)) {
            table.fail("support", fmt::format("there is no file \"{}\"", name));
        }
        std::erase_if(profile.support,
                      [&](const fs::path& inherited) { return inherited.filename() == fs::path(name).filename(); });
        const std::string given = profile.support.emplace_back(folder / name).filename();
        std::erase(profile.not_for_runs, given);
        if (only_to_compile) profile.not_for_runs.push_back(given);
    }
}

void read_toolchain(const Table& table, const fs::path& folder, Profile& profile) {
    take(table, "image", profile.image);
    take(table, "needs_image", profile.needs_image);
    if (profile.needs_image && profile.image.empty()) table.fail("needs_image", R"("needs_image" needs an "image")");
    take(table, "needs", profile.needs);
    take_packages(table, profile.packages);
    take(table, "version", profile.version);
    if (!profile.version.empty()) check_command(table, "version", profile.version);
    for (const fs::path path : table.texts("host_paths")) {
        const fs::path normal = (path / "").lexically_normal().parent_path();
        if (!normal.is_absolute() || normal == "/") {
            table.fail("host_paths", fmt::format("\"{}\" is not an absolute path below /", path.string()));
        }
        profile.host_paths.push_back(normal);
    }
    if (const auto part = table.table("compile")) add_support(*part, folder, true, profile);
    add_support(table, folder, false, profile);
    if (const auto part = table.table("installed")) read_installed(*part, folder, profile);
    add_variables(table, profile.environment);
}

void read_syntax(const Table& table, Syntax& syntax) {
    table.allow_only({"comment", "main", "import", "include", "claims"});
    take_regex(table, "comment", syntax.comment);
    take_regex(table, "main", syntax.main);
    take_regex(table, "import", syntax.import);
    take_regex(table, "include", syntax.include);
    if (const auto claims = table.table("claims")) {
        for (const std::string& extension : claims->keys()) take_regex(*claims, extension, syntax.claims[extension]);
    }
}

void read_sources(const Table& table, Profile& profile) {
    profile.owns_extensions |= table.has("extensions");
    if (table.has("extensions")) profile.syntax.claims.clear();
    take_extensions(table, profile.extensions);
    take(table, "launches_others", profile.launches_others);
    if (const auto part = table.table("syntax")) read_syntax(*part, profile.syntax);
    take(table, "code_start", profile.code_start);
    take(table, "interpreters", profile.interpreters);
    take(table, "source", profile.source);
    if (table.has("source")) {
        check_file_name(table, "source", profile.source);
        profile.entries = {fs::path(profile.source).stem()};
    }
    take(table, "entries", profile.entries);
    if (profile.source.empty() && profile.extensions.empty()) {
        table.fail("extensions", R"(a language needs its extensions, such as extensions = [".lua"])");
    }
}

void read_run(const Table& table, Profile& profile) {
    table.allow_only({"command", "options", "environment", "runtime_memory", "out_of_memory", "uncaught",
                      "uncaught_pattern", "helper_environment", "own_command_environment", "arguments",
                      "argument_start"});
    add_variables(table, profile.run_environment);
    add_variables(table, profile.helper_environment, "helper_environment");
    add_variables(table, profile.own_command_environment, "own_command_environment");
    take(table, "command", profile.command);
    take(table, "options", profile.options);
    take(table, "arguments", profile.takes_arguments);
    take(table, "argument_start", profile.argument_start);
    take(table, "out_of_memory", profile.out_of_memory);
    take(table, "uncaught", profile.uncaught);
    take_regex(table, "uncaught_pattern", profile.uncaught_pattern);
    profile.runtime_memory = table.parsed("runtime_memory", text::parse_size).value_or(profile.runtime_memory);
}

// `below` are the files that extend this one. A user's php.toml can so extend the bundled one.
// A framework extends a language or another framework.
Profile load(const std::string& name, std::set<fs::path> below, bool for_framework = false) {
    auto files = profile_files();
    if (for_framework) std::ranges::copy(profile_files(frameworks_folder), std::inserter(files, files.begin()));
    const auto found = std::ranges::find_if(
        files, [&](const auto& entry) { return entry.first == text::lower(name) && !below.contains(entry.second); });
    if (found == files.end()) {
        if (std::ranges::count(files, text::lower(name), [](const auto& entry) { return entry.first; }) > 0) {
            throw BadRequest("the profile \"{}\" extends itself", name);
        }
        throw BadRequest("{}", text::unknown("language", name, profile_names()));
    }
    const Table table = Table::read(found->second);
    table.allow_only({"extends",      "title",           "image",     "needs_image", "needs",
                      "version",      "host_paths",      "support",   "environment", "extensions",
                      "interpreters", "source",          "entries",   "compile",     "run",
                      "golf",         "disable",         "constants", "installed",   "code_start",
                      "syntax",       "launches_others", "packages",  "leaks",       "prompts",
                      "tests"});
    below.insert(found->second);
    Profile profile = table.parsed("extends", [&](const std::string& base) { return load(base, below, for_framework); })
                          .value_or(Profile());
    if (table.has("tests") && !for_framework) table.fail("tests", "a framework's file belongs in profiles/frameworks");
    if (profile.name != found->first) {
        profile.name = profile.title = found->first;
        profile.owns_extensions = false;
        profile.interpreters.clear();
    }
    profile.files.push_back(found->second);
    take(table, "title", profile.title);
    read_toolchain(table, found->second.parent_path(), profile);
    read_sources(table, profile);
    if (const auto part = table.table("compile")) {
        read_compile(*part, profile.compiler ? *profile.compiler : profile.compiler.emplace());
        check_command(table, "compile", profile.compiler->command);
        check_placeholders(table, "compile", profile.compiler->command);
    }
    if (const auto part = table.table("run")) read_run(*part, profile);
    read_golf(table, profile);
    read_coursework(table, profile);
    check_command(table, "run", profile.command);
    check_placeholders(table, "run", profile.command);
    return profile;
}

// Of the files that it was read from, and of the folders in which another file could take their place.
std::string stamps_of(const Profile& profile) {
    cache::Key key;
    for (const fs::path& folder : profile_folders()) key.add_stamp(folder);
    for (const fs::path& file : profile.files) key.add_stamp(file);
    for (const fs::path& file : profile.support) key.add_stamp(file);
    return key.finish();
}

// Parsing a profile anew would take a fifth of a small request's time.
Profile load_or_recall(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, std::pair<std::string, Profile>> kept;
    const std::lock_guard lock(mutex);
    if (const auto known = kept.find(text::lower(name));
        known != kept.end() && known->second.first == stamps_of(known->second.second)) {
        return known->second.second;
    }
    Profile profile = load(name, {});
    fill_folders(profile);
    std::string stamps = stamps_of(profile);
    const auto is_settled = [](const fs::path& path) {
        return access(path.c_str(), F_OK) < 0 || os::has_settled(path);
    };
    if (!profile.absent && std::ranges::all_of(profile.files, os::has_settled) &&
        std::ranges::all_of(profile_folders(), is_settled)) {
        kept[profile.name] = {std::move(stamps), profile};
    }
    return profile;
}

}  // namespace

bool can_take(const Profile& profile, const Words& arguments) {
    return std::ranges::all_of(arguments, [&profile](const std::string& argument) {
        return profile.takes_arguments && argument.starts_with(profile.argument_start);
    });
}

Profile load_profile(const std::string& name) {
    const std::size_t at = name.find('@');
    if (at == std::string::npos || std::ranges::count(profile_names(), text::lower(name)) > 0)
        return load_or_recall(name);
    Profile profile = load_or_recall(name.substr(0, at));
    fix_standard(profile, text::lower(name.substr(at + 1)));
    return profile;
}

Profile load_framework(const std::string& name) {
    std::set<std::string> names;
    for (const auto& [known, file] : profile_files(frameworks_folder)) names.insert(known);
    if (!names.contains(text::lower(name))) {
        throw BadRequest("{}", text::unknown("framework", name, {names.begin(), names.end()}));
    }
    Profile profile = load(name, {}, true);
    if (!profile.framework || !profile.compiler) {
        throw BadRequest("{}: a framework needs [tests] and [compile]", profile.files.back().string());
    }
    fill_folders(profile);
    return profile;
}

fs::path profile_data(const fs::path& name) {
    const std::vector<fs::path> folders = profile_folders();
    std::error_code missing;
    return (fs::exists(folders.front() / name, missing) ? folders.front() : folders.back()) / name;
}

const Profile& every_toolchain() {
    static const Profile once = [] {
        const fs::path file = profile_data("http/any.toml");
        const Table table = Table::read(file);
        table.allow_only({"host_paths", "watch", "environment"});
        Profile profile;
        profile.name = profile.title = any_language;
        profile.files = {file};
        profile.host_paths = bundled_host_paths();
        read_toolchain(table, file.parent_path(), profile);
        Compiler& shell = profile.compiler.emplace();
        shell.command = {"sh", "-c", "{compile_options}"};
        shell.keeps_folder = true;
        shell.watch = table.texts("watch");
        fill_folders(profile);
        return profile;
    }();
    return once;
}

std::string without_standard(const std::string& name) {
    return name.substr(0, name.find('@'));
}

Words profile_names() {
    std::set<std::string> names;
    for (const auto& [name, file] : profile_files()) names.insert(name);
    return {names.begin(), names.end()};
}

// Remembered, since reading every profile takes half as long as a launch.
Words bundled_host_paths() {
    constexpr cache::Section lists{"host-paths"};
    std::vector<fs::path> files = os::list_folder(os::bundled_folder() / "profiles");
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".toml"; });
    cache::Key stamps;
    for (const fs::path& file : files) stamps.add_stamp(file);
    const std::string key = stamps.finish();
    if (auto known = cache::recall(lists, key)) return *std::move(known);
    Words paths;
    for (const fs::path& file : files)
        std::ranges::copy(Table::read(file).texts("host_paths"), std::back_inserter(paths));
    cache::remember(lists, key, paths);
    return paths;
}

}  // namespace bunker::language
