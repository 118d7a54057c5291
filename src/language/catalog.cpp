#include "language/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "os/error.hpp"
#include "text/names.hpp"

namespace bunker::language {
namespace {

// "python" for "#!/usr/bin/env -S python3.11 -u".
std::string interpreter_of(std::string_view source) {
    if (!source.starts_with("#!")) return "";
    std::istringstream line(std::string(source.substr(2, std::min<std::size_t>(source.find('\n') - 2, 256))));
    for (std::string word; line >> word;) {
        const std::string name = std::filesystem::path(word).filename();
        if (name != "env" && word[0] != '-' && !word.contains('=')) {
            return name.substr(0, name.find_last_not_of("0123456789.") + 1);
        }
    }
    return "";
}

template <class Claims>
std::vector<Profile> claimants(std::vector<Profile> profiles, const std::vector<NamedFile>& files, Claims claims) {
    std::erase_if(profiles, [&](const Profile& profile) {
        return std::ranges::none_of(files, [&](const NamedFile& file) { return claims(profile, file); });
    });
    return profiles;
}

bool by_extension(const Profile& profile, const NamedFile& file) {
    return profile.owns_extensions && is_source(profile, file.name);
}

bool by_first_line(const Profile& profile, const NamedFile& file) {
    return std::ranges::count(profile.interpreters, interpreter_of(file.content)) > 0;
}

// A single file's #! line chooses among the languages of its extension, as PyPy for .py. If it names a language of
// another extension, both are left.
std::vector<Profile> candidates(const std::vector<Profile>& all, const std::vector<NamedFile>& files) {
    std::vector<Profile> found = claimants(all, files, by_extension);
    std::vector<Profile> named = claimants(all, files, by_first_line);
    if (found.empty()) return named;
    if (files.size() > 1) return found;
    const auto takes = [](const Profile& profile, const NamedFile& file) { return is_source(profile, file.name); };
    std::vector<Profile> agreeing = claimants(named, files, takes);
    if (!agreeing.empty()) return agreeing;
    found.insert(found.end(), named.begin(), named.end());
    return found;
}

}  // namespace

std::vector<Profile> all_profiles() {
    std::vector<Profile> profiles;
    for (const std::string& name : profile_names()) profiles.push_back(load_profile(name));
    return profiles;
}

Profile guess_profile(const std::vector<NamedFile>& files) {
    return guess_profile(files, all_profiles());
}

Profile guess_profile(const std::vector<NamedFile>& files, const std::vector<Profile>& all) {
    const std::vector<Profile> found = candidates(all, files);
    if (found.size() == 1) return found[0];
    Words names;
    for (const Profile& profile : found.empty() ? all : found) names.push_back(profile.name);
    throw BadRequest("cannot tell the language of {}; in place of auto, name one of {}",
                     files.size() == 1 ? files[0].name : "these files", fmt::join(names, ", "));
}

std::string extension_of(const std::string& file_name) {
    return text::lower(std::filesystem::path(file_name).extension().native());
}

bool is_source(const Profile& profile, const std::string& file_name) {
    return std::ranges::count(profile.extensions, extension_of(file_name)) > 0;
}

}  // namespace bunker::language
