#include "language/reading/installed.hpp"

#include <algorithm>

#include "os/places.hpp"

namespace bunker::language {

namespace fs = std::filesystem;

namespace {

std::string for_a_shell(const std::string& word) {
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("/._-+", c) != nullptr; };
    if (std::ranges::all_of(word, is_plain)) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    return quoted + "'";
}

// A user who cannot write beside the profile installs in a folder of their own.
std::optional<fs::path> find_installed(const fs::path& folder, const std::string& name) {
    std::error_code missing;
    if (fs::is_regular_file(folder / name, missing)) return folder / name;
    const auto own = os::data_folder();
    if (own && fs::is_regular_file(*own / "profiles" / name, missing)) return *own / "profiles" / name;
    return std::nullopt;
}

}  // namespace

void read_installed(const config::Table& table, const fs::path& folder, Profile& profile) {
    table.allow_only({"files", "by"});
    const fs::path installer = folder / table.required_text("by");
    profile.absent.reset();
    for (const std::string& name : table.texts("files")) {
        const fs::path file_name = fs::path(name).filename();
        std::erase_if(profile.support, [&](const fs::path& inherited) { return inherited.filename() == file_name; });
        std::erase(profile.not_for_runs, file_name.native());
        if (const auto file = find_installed(folder, name)) {
            profile.support.push_back(*file);
        } else {
            profile.absent = Absent{file_name, for_a_shell(installer)};
        }
    }
}

}  // namespace bunker::language
