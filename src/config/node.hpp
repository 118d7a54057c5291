// A settings file as a tree, whichever syntax it was written in.
#pragma once

#include <string>
#include <vector>

namespace bunker::config {

struct Node {
    // `untyped` is a YAML scalar, which is whatever its reader asks for.
    enum class Kind { text, integer, real, flag, moment, untyped, list, table, other };
    Kind kind = Kind::other;
    std::size_t line = 1;
    std::string key;  // in its table
    std::string text;
    std::vector<Node> children;
};

// Of lists and tables. Stated in docs/limits.md.
inline constexpr std::size_t deepest = 32;

// Each gives a table, or throws a BadRequest that names the file and the line.
Node parse_toml(const std::string& content, const std::string& file);
Node parse_yaml(const std::string& content, const std::string& file);
Node parse_json(const std::string& content, const std::string& file);

}  // namespace bunker::config
