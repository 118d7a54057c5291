#include "queue/needs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "hole/scripted.hpp"
#include "os/error.hpp"

namespace bunker::queue {
namespace {

constexpr std::size_t most_helpers = 64;

void add_language(const hole::Helper& helper, std::set<std::string>& languages) {
    try {
        languages.insert(helper.profile ? "" : judge::profile_for(helper.language, helper.files).name);
    } catch (const BadRequest&) {
        return;  // any worker will find the same, and say so in the result
    }
}

}  // namespace

// The room is in whole MiB, so that small holes share their routes.
Needs needs_of(const hole::Hole& hole, Bytes room) {
    std::set<std::string> languages;
    for (const hole::Checker& checker : hole.checkers) add_language(checker.program, languages);
    if (hole.interactor) add_language(hole.interactor->program, languages);
    if (hole.scoring && hole.scoring->grader) add_language(*hole.scoring->grader, languages);
    Needs needs;
    if (hole.checker_only) needs.programs = hole.checker_only->procedure.needs;
    needs.helper_languages.assign(languages.begin(), languages.end());
    needs.room = mib((room - Bytes{1}).mib() + 1);
    return needs;
}

void check_language(const std::string& language, const Abilities& abilities) {
    if (abilities.languages.empty() || std::ranges::count(abilities.languages, language) > 0) return;
    throw BadRequest("it takes only {}", fmt::join(abilities.languages, ", "));
}

void check_needs(const Needs& needs, const Abilities& abilities) {
    check_language(needs.language, abilities);
    if (needs.cgroup && !abilities.cgroup) throw BadRequest("it has no cgroup, and the sender requires one");
    if (needs.room > abilities.room) {
        throw BadRequest("the hole needs {}, and its --cache-size is {}", text::show(needs.room),
                         text::show(abilities.room));
    }
    if (needs.helper_languages.size() > most_helpers) throw BadRequest("the hole has too many languages");
    language::Profile profile = language::load_profile(needs.language);
    profile.needs.insert(profile.needs.end(), needs.programs.begin(), needs.programs.end());
    language::choose_root(needs.rootfs, profile, {});
    for (const std::string& name : needs.helper_languages) {
        const language::Profile helper = name.empty() ? hole::scripted_profile() : language::load_profile(name);
        language::choose_root(language::automatic_root, helper, {});
    }
}

std::string route_of(std::string_view needs) {
    return blob_of(needs).digest.substr(0, 24);
}

}  // namespace bunker::queue
