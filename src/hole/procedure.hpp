// A checker that does all the work: it builds the submission, runs it and decides. It is a script or a list of steps.
#pragma once

#include <optional>

#include "language/profile.hpp"

namespace bunker::hole {

// docs/checker-scripts.md explains each key.
struct Stage {
    enum class Role { compile, run, check };

    std::string name;
    Role role = Role::check;
    bool sees_submission = false;
    bool sees_problem = false;
    bool sees_answers = false;
    language::Words command;
    language::Words outputs;
    std::string only_with;
    bool secret = false;
};

struct Procedure {
    std::filesystem::path file;
    std::string title;
    std::optional<language::NamedFile> script;  // in place of stages
    std::vector<Stage> stages;
    std::vector<language::NamedFile> support;
    language::Words languages;
    language::Words needs;
    language::Words known_options;
    language::Words required_files;
    language::Words answer_files;
};

// What the stages hand on lies here. A hole's own hidden files are passed over, so none of them can.
inline constexpr std::string_view made_folder = ".made/";

// It has no slash and no extension.
bool is_checker_name(const std::string& typed);
// By name, the user's own before a bundled one, or else by its path from `folder`. Throws BadRequest.
Procedure load_procedure(const std::string& name_or_path, const std::filesystem::path& folder);

}  // namespace bunker::hole
