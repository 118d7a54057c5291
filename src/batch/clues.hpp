// What a file's name and text tell of its part in a submission.
#pragma once

#include <set>

#include "batch/tree.hpp"
#include "hole/hole.hpp"

namespace bunker::batch {

class Clues {
  public:
    // `language` may be "auto", and `entry` empty. Throws a BadRequest for a language that there is not.
    Clues(const hole::Hole& hole, const std::string& language, const std::string& entry);

    const std::vector<language::Profile>& profiles() const { return profiles_; }
    // The language that the caller named, or else those that the hole allows. Empty when any will do.
    const std::vector<language::Profile>& wanted() const { return wanted_; }
    bool language_is_named() const { return language_is_named_; }
    const std::string& entry() const { return entry_; }
    const std::string& hole_name() const { return hole_name_; }

    // The language whose extension the name has.
    const language::Profile* owner_of(const std::string& name) const;
    // By its extension or, if it has none, by its #! line.
    bool is_source(const Item& item) const;
    // Such as main.py, or a source named after the hole.
    bool is_entry(const std::string& name) const;

  private:
    std::vector<language::Profile> profiles_;
    std::vector<language::Profile> wanted_;
    bool language_is_named_;
    std::string entry_;  // this and the next are stems in lower case
    std::string hole_name_;
};

std::string lower_stem(const std::string& name);
// The first bytes, or none if it cannot be read.
std::string start_of(const Item& item, Bytes most);
// Those of `names` that stand in the text as whole words, with or without dots and dashes in them.
std::set<std::string> mentioned_in(std::string_view text, const std::set<std::string, std::less<>>& names);
// Such as a report, a picture or an archive.
bool is_document(const std::string& name);
// Something that lies among submissions and is nobody's, such as instructions.pdf or grades.csv.
bool is_paperwork(const std::string& name);

}  // namespace bunker::batch
