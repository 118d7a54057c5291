#include "batch/clues.hpp"

#include <algorithm>

#include "language/catalog.hpp"
#include "os/error.hpp"
#include "os/file.hpp"
#include "text/names.hpp"

namespace bunker::batch {
namespace {

bool is_among(std::string_view words, std::string_view word) {
    return !word.empty() && !word.contains(' ') && words.contains(fmt::format(" {} ", word));
}

bool is_letter(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || std::isalpha(byte) != 0;
}

}  // namespace

Clues::Clues(const hole::Hole& hole, const std::string& language, const std::string& entry)
    : profiles_(language::all_profiles()),
      language_is_named_(text::lower(language) != "auto"),
      entry_(lower_stem(entry)),
      hole_name_(text::lower(hole.name)) {
    if (language_is_named_) {
        wanted_.push_back(language::load_profile(language));
    } else if (const auto& allowed = hole.conditions.languages) {
        std::ranges::copy_if(profiles_, std::back_inserter(wanted_),
                             [&](const auto& profile) { return std::ranges::count(*allowed, profile.name) > 0; });
    }
}

const language::Profile* Clues::owner_of(const std::string& name) const {
    const std::string extension = language::extension_of(name);
    for (const language::Profile& profile : profiles_) {
        if (profile.owns_extensions && std::ranges::count(profile.extensions, extension) > 0) return &profile;
    }
    const auto found = std::ranges::find_if(wanted_, [&](const auto& each) { return language::is_source(each, name); });
    return found == wanted_.end() ? nullptr : &*found;
}

bool Clues::is_source(const Item& item) const {
    if (item.holds_others()) return false;
    if (owner_of(item.name) != nullptr) return true;
    return !item.name.contains('.') && start_of(item, Bytes{2}).starts_with("#!");
}

bool Clues::is_entry(const std::string& name) const {
    const language::Profile* owner = owner_of(name);
    const std::string stem = lower_stem(name);
    return owner != nullptr &&
           (stem == entry_ || stem == hole_name_ || std::ranges::count(owner->entries, stem, text::lower) > 0);
}

std::string lower_stem(const std::string& name) {
    return text::lower(std::filesystem::path(name).stem().native());
}

std::string start_of(const Item& item, Bytes most) {
    if (item.kind != Item::Kind::file) return "";
    try {
        return os::read_all(os::open_file(item.file).get(), item.shown, most.count).substr(0, most.count);
    } catch (const std::runtime_error&) {
        return "";
    }
}

std::set<std::string> mentioned_in(std::string_view text, const std::set<std::string, std::less<>>& names) {
    std::set<std::string> found;
    for (const std::string_view joiners : {"_", "_-", "_-."}) {
        const auto in_word = [joiners](char byte) {
            return is_letter(byte) || std::isdigit(byte) != 0 || joiners.contains(byte);
        };
        for (const char* at = text.begin(); !names.empty() && at != text.end();) {
            const char* start = std::find_if(at, text.end(), in_word);
            at = std::find_if_not(start, text.end(), in_word);
            if (const auto name = names.find(std::string_view(start, at)); name != names.end()) found.insert(*name);
        }
    }
    return found;
}

bool is_document(const std::string& name) {
    return is_among(
        " .pdf .doc .docx .odt .rtf .pages .tex .txt .md .html .htm .ppt .pptx .xls .xlsx .ods .csv .log .out .png "
        ".jpg "
        ".jpeg .gif .heic .svg .mp4 .mov .rar .7z .tar .gz .tgz .ipynb ",
        language::extension_of(name));
}

bool is_paperwork(const std::string& name) {
    if (is_among(" .csv .xls .xlsx .ods .md .html .htm .json .toml .yaml .yml .xml .log .in .out .ans ",
                 language::extension_of(name))) {
        return true;
    }
    std::string stem = lower_stem(name);
    std::ranges::replace_if(stem, std::not_fn(is_letter), ' ');
    const std::vector<std::string> words = text::words_in(stem);
    return std::ranges::all_of(
               words,
               [](const std::string& word) {
                   return is_among(
                       " readme license makefile instructions assignment handout statement task syllabus rubric notes "
                       "grades grading marks roster report feedback manifest index sheet homework hw lab ",
                       word);
               }) &&
           !words.empty();
}

}  // namespace bunker::batch
