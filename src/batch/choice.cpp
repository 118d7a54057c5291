#include "batch/choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "language/catalog.hpp"
#include "os/error.hpp"
#include "text/names.hpp"

namespace bunker::batch {
namespace {

using language::NamedFile;
using language::Profile;

const Profile* wanted_for(const Clues& clues, const Found& file) {
    const auto& wanted = clues.wanted();
    const auto found = std::ranges::find_if(wanted, [&](const Profile& profile) {
        return language::is_source(profile, file.name) || clues.owner_of(file.name) == nullptr;
    });
    return found == wanted.end() ? nullptr : &*found;
}

// As run.sh names the program that it starts.
std::function<bool(const Found&)> is_named_by_a_script(const Clues& clues, const std::vector<Found>& files) {
    Names names;
    for (const Found& file : files) names.insert(file.name.filename());
    std::set<std::string> named;
    for (const Found& file : files) {
        for (const std::string& name : mentioned_in(file.content, names)) {
            if (clues.owner_of(name) != clues.owner_of(file.name)) named.insert(name);
        }
    }
    return [named](const Found& file) { return named.contains(file.name.filename()); };
}

const Profile& profile_of(const Clues& clues, const std::vector<Found>& files) {
    if (clues.language_is_named()) return clues.wanted()[0];
    const Profile* allowed = wanted_for(clues, files[0]);
    const Profile* guess = clues.owner_of(files[0].name);
    if (files.size() == 1 && files[0].content.starts_with("#!")) {
        try {
            const std::vector<NamedFile> start{{files[0].name, files[0].content.substr(0, 512)}};
            const std::string name = language::guess_profile(start, clues.profiles()).name;
            guess = &*std::ranges::find(clues.profiles(), name, &Profile::name);
        } catch (const BadRequest&) {
            guess = nullptr;
        }
    }
    if (guess != nullptr &&
        (allowed == nullptr || std::ranges::count(clues.wanted(), guess->name, &Profile::name) > 0)) {
        return *guess;
    }
    if (allowed != nullptr) return *allowed;
    throw BadRequest("cannot tell the language of {}; --language names it", files[0].name.string());
}

}  // namespace

std::vector<Found> split_off(std::vector<Found>& files, const std::function<bool(const Found&)>& chosen) {
    std::vector<Found> taken;
    for (Found& file : std::exchange(files, {})) (chosen(file) ? taken : files).push_back(std::move(file));
    return taken;
}

const Profile& choose_language(const Clues& clues, std::vector<Found>& files, std::vector<Found>& others) {
    const auto owner = [&](const Found& file) { return clues.owner_of(file.name); };
    const auto owners_where = [&](const auto& test) {
        std::set<const Profile*> owners;
        for (const Found& file : files) {
            if (test(file)) owners.insert(owner(file));
        }
        return owners;
    };
    const auto keep = [&](const std::set<const Profile*>& owners) {
        if (owners.empty()) return;
        const auto is_other = [&](const Found& file) { return !owners.contains(owner(file)); };
        std::ranges::move(split_off(files, is_other), std::back_inserter(others));
    };
    const auto any = [](const Found&) { return true; };
    const auto wanted = owners_where([&](const Found& file) { return wanted_for(clues, file) != nullptr; });
    if (wanted.empty() && clues.language_is_named()) {
        throw BadRequest("there is no {} file, only {}", clues.wanted()[0].title, files[0].name.filename().string());
    }
    keep(wanted);
    keep(owners_where([&](const Found& file) { return clues.is_entry(file.name); }));
    if (owners_where(any).size() > 1) keep(owners_where(is_named_by_a_script(clues, files)));
    if (const auto owners = owners_where(any); owners.size() > 1) {
        std::set<std::string> names;
        for (const Profile* each : owners) names.insert(each->name);
        throw BadRequest("there are sources in several languages: {}; --language chooses", fmt::join(names, ", "));
    }
    return profile_of(clues, files);
}

std::string choose_entry(const Clues& clues, const std::vector<Found>& files, const Profile& profile) {
    if (files.size() == 1) return "";
    const auto called = [&](const std::string& stem) {
        const auto found = std::ranges::find(files, stem, [](const Found& file) { return lower_stem(file.name); });
        return found == files.end() ? "" : found->name.filename().string();
    };
    if (std::string name = called(clues.entry()); !name.empty()) return name;
    for (const std::string& usual : profile.entries) {
        if (!called(text::lower(usual)).empty()) return "";
    }
    if (std::string name = called(clues.hole_name()); !name.empty()) return name;
    const auto is_test = [](const Found& file) {
        const std::string stem = lower_stem(file.name);
        return stem.starts_with("test") || stem.ends_with("test") || stem.ends_with("tests");
    };
    Names stems;
    for (const Found& file : files) {
        if (!is_test(file) && !text::trimmed(file.content).empty()) stems.insert(file.name.stem());
    }
    Names unnamed = stems;
    for (const Found& file : files) {
        if (is_test(file)) continue;
        for (const std::string& stem : mentioned_in(file.content, stems)) {
            if (stem != file.name.stem()) unnamed.erase(stem);
        }
    }
    if (unnamed.size() == 1) return called(text::lower(*unnamed.begin()));
    throw BadRequest("of the {} source files, such as {} and {}, none is plainly the one to start; --entry names it",
                     files.size(), files[0].name.filename().string(), files[1].name.filename().string());
}

}  // namespace bunker::batch
