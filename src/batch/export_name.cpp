#include "batch/export_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <vector>

#include "text/names.hpp"

namespace bunker::batch {
namespace {

constexpr std::string_view moodle_mark = "_assignsubmission_";

// A leading zero marks a date or a counter, such as in hw_2024_01_x.py.
bool is_id(std::string_view word) {
    return !word.empty() && word[0] != '0' && word.find_first_not_of("0123456789") == std::string_view::npos;
}

// NAME_ID_assignsubmission_PLUGIN, and then _FILE unless it is a folder. The default group has no id.
std::optional<ExportName> read_moodle(std::string_view name) {
    const std::size_t at = name.find(moodle_mark);
    if (at == std::string_view::npos || at == 0) return std::nullopt;
    const std::string_view who = name.substr(0, at);
    const std::string_view rest = name.substr(at + moodle_mark.size());
    const std::size_t last = who.rfind('_');
    const bool has_id = last != std::string_view::npos && last > 0 && is_id(who.substr(last + 1));
    ExportName read{.author = std::string(has_id ? who.substr(0, last) : who)};
    if (has_id) read.id = who.substr(last + 1);
    if (rest.contains('_')) read.file = rest.substr(rest.find('_') + 1);
    return read;
}

// Canvas makes main-1.py of a main.py that the author has uploaded before.
std::string without_counter(const std::filesystem::path& file) {
    const std::string stem = file.stem();
    const std::size_t dash = stem.rfind('-');
    if (dash == std::string::npos || dash == 0 || stem.size() - dash > 3 || !is_id(stem.substr(dash + 1))) return file;
    return stem.substr(0, dash) + file.extension().native();
}

// NAME[_LATE]_ID_UPLOAD_FILE, or with text.html or link.html after the id. For anonymous grading it starts with
// [LATE_]anon_TOKEN.
std::optional<ExportName> read_canvas(std::string_view name) {
    std::vector<std::string_view> words;
    for (std::size_t at = 0; at <= name.size(); at += words.back().size() + 1) {
        words.push_back(name.substr(at, name.find('_', at) - at));
    }
    for (std::size_t at = 1; at + 1 < words.size(); ++at) {
        const bool anonymous = words[at - 1] == "anon" && (at == 1 || (at == 2 && words[0] == "LATE"));
        const std::string_view next = words[at + 1];
        const bool is_page = at + 2 == words.size() && (next == "text.html" || next == "link.html");
        const bool is_upload = at + 2 < words.size() && is_id(next) && next.size() >= 3;
        if (!(anonymous || is_id(words[at])) || !(is_page || is_upload)) continue;
        const bool late = at > 1 && text::lower(words[anonymous ? 0 : at - 1]) == "late";
        const auto who = std::span(words).subspan(late && anonymous ? 1 : 0, late ? at - 1 : at);
        ExportName read{.author = fmt::to_string(fmt::join(who, "_")), .id = std::string(words[at]), .late = late};
        if (read.author.empty()) return std::nullopt;
        read.file = is_page ? std::string(next) : without_counter(name.substr(words[at + 2].data() - name.data()));
        if (is_upload) read.upload = next;
        return read;
    }
    return std::nullopt;
}

}  // namespace

std::optional<ExportName> read_export_name(std::string_view name) {
    // The system's own prefix comes first. What the author called the file may look like the other's.
    auto canvas = read_canvas(name);
    if (canvas && canvas->file.contains(moodle_mark)) return canvas;
    auto moodle = read_moodle(name);
    return moodle ? moodle : canvas;
}

}  // namespace bunker::batch
