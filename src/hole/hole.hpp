// The one model of a problem, whatever format it was read from.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compare/compare.hpp"
#include "hole/content.hpp"
#include "language/limits.hpp"
#include "language/recipe.hpp"

namespace bunker::hole {

struct Case {
    std::string name;
    bool secret = false;
    Content input;
    Content answer;
    std::vector<std::string> arguments;
    std::vector<language::Constant> constants;
};

// How a case's input reaches the program.
struct Delivery {
    enum class By { standard_input, arguments, constant };
    By by = By::standard_input;
    std::string constant;
};

// A program that belongs to the hole.
struct Helper {
    std::string language;  // may be "auto"
    std::vector<language::NamedFile> files;
};

struct Hole {
    std::string name;
    std::string title;
    std::string statement;
    bool golf = false;
    sandbox::Limits limits;
    language::Rules rules;
    compare::Rule comparison;
    Delivery delivery;
    std::vector<Case> cases;
    std::optional<Helper> generator;           // its cases follow the others
    std::vector<std::filesystem::path> paths;  // where it lies on disk, which no program may see
    std::vector<std::string> warnings;
    // Set when the generator prints the rules too: makes the hole to judge by, from its output. Throws BadRequest.
    std::function<Hole(std::string_view)> from_output;
};

// Stated in docs/holes.md.
inline constexpr std::size_t most_cases = 100'000;

}  // namespace bunker::hole
