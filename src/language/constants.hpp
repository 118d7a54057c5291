// Named constants, and how a language spells them.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace bunker::language {

struct Value {
    std::variant<bool, std::int64_t, double, std::string, std::vector<Value>> held;
};

struct Constant {
    std::string name;
    Value value;
};

// Throws a BadRequest unless the name is safe to put into source code.
void check_constant_name(const std::string& name);

// Each is a template; docs/languages.md lists their placeholders.
struct ConstantSyntax {
    std::string file;  // in the sandbox's read-only folder
    std::string header;
    std::string define;
    std::string yes = "true";
    std::string no = "false";
    std::string integer = "{digits}";
    std::string lowest_integer = "(-9223372036854775807-1)";  // as a literal, it negates a number that is too large
    std::string real = "{digits}";
    std::string string = "\"{text}\"";
    std::string byte = "\\x{hex}";
    std::string character;           // for a language whose strings hold characters rather than bytes
    std::string list = "[{items}]";  // empty for a language that has none
    std::string separator = ", ";
    bool nul = true;  // a string can hold that byte
    bool nested_lists = true;
};

// The content of the file that defines the constants. Every byte of a string but letters, digits and spaces is escaped.
// Throws a BadRequest for a value that the language cannot hold.
std::string define_constants(const ConstantSyntax& syntax, const std::vector<Constant>& constants);

}  // namespace bunker::language
