#include "board/entries.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "hole/plain_folder.hpp"
#include "language/catalog.hpp"
#include "language/sources.hpp"
#include "text/names.hpp"

namespace bunker::board {

namespace fs = std::filesystem;

namespace {

// Stated in docs/events.md.
constexpr Bytes largest_entry = kib(256);
constexpr std::size_t most_entries = 100'000;

// The near miss is among the open holes only, since the note may be passed on.
const EventHole& hole_for(const Event& event, const fs::path& file) {
    if (const EventHole* found = event.find_hole(file.stem())) return *found;
    std::vector<std::string> names;
    for (const EventHole& each : event.holes) {
        if (each.state != EventHole::State::waiting) names.push_back(each.name);
    }
    throw BadRequest("no hole has its name{}", text::near_miss(text::lower(file.stem().native()), names));
}

// A link could point at another player's entry.
Entry read_entry(const Event& event, const fs::path& file) {
    const EventHole& hole = hole_for(event, file);
    struct stat status{};
    if (lstat(file.c_str(), &status) < 0 || !S_ISREG(status.st_mode)) throw BadRequest("it is not a plain file");
    if (hole.state == EventHole::State::waiting) throw BadRequest("its hole is not open yet");
    if (static_cast<std::uint64_t>(status.st_size) > largest_entry.count) {
        throw BadRequest("it is larger than {}", text::show(largest_entry));
    }
    return {.player = file.parent_path().filename(),
            .file = file.filename(),
            .hole = hole.name,
            .source = language::read_sources(file).at(0).content,
            .time = std::min(status.st_mtime, event.now)};
}

}  // namespace

std::vector<Entry> find_entries(const Event& event, std::vector<std::string>& notes) {
    std::vector<Entry> entries;
    const auto or_note = [&notes](const fs::path& path, const auto& read) {
        try {
            read();
        } catch (const BadRequest& error) {
            notes.push_back(fmt::format("{} is passed over: {}", path.string(), error.what()));
        }
    };
    for (const fs::path& player : hole::visible_entries(hole::find_file(event.folder, "entries").value_or(""))) {
        or_note(player, [&] {
            if (!fs::is_directory(fs::symlink_status(player))) throw BadRequest("it is not a player's folder");
            for (const fs::path& file : hole::visible_entries(player)) {
                or_note(file, [&] { entries.push_back(read_entry(event, file)); });
            }
        });
        if (entries.size() > most_entries)
            throw BadRequest("{} has more than {} entries", event.folder.string(), most_entries);
    }
    return entries;
}

// An event that allows only PyPy, or only one PHP, gives that language its extension.
std::string language_of(const Event& event, const Entry& entry) {
    language::Words fitting;
    language::Words allowed;
    for (const language::Profile& profile : event.languages) {
        allowed.push_back(profile.name);
        if (language::is_source(profile, entry.file)) fitting.push_back(profile.name);
    }
    if (fitting.size() == 1) return fitting[0];
    std::string guessed;
    try {
        guessed = language::guess_profile({{entry.file, entry.source}}).name;
    } catch (const BadRequest&) {
        throw BadRequest("its extension and its #! line do not name one language");
    }
    if (allowed.empty() || std::ranges::count(allowed, guessed) > 0) return guessed;
    throw BadRequest("{} is not one of the event's languages: {}", guessed, fmt::join(allowed, ", "));
}

}  // namespace bunker::board
