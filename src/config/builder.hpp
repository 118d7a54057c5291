// Makes a tree from the values of a YAML or JSON file as they come, and stops at the first one past a limit.
#pragma once

#include <optional>
#include <set>

#include "config/node.hpp"
#include "text/units.hpp"

namespace bunker::config {

class Builder {
  public:
    explicit Builder(const std::string& file) : file_(file) {}

    // A list or a table comes empty, and takes what follows until close(). In a table, keys and values alternate.
    // Null is Kind::other.
    void add(Node node);
    void close();
    // A table, which is empty for an empty file.
    Node finish();

    [[noreturn]] void fail(std::size_t line, std::string_view problem) const;

  private:
    struct Open {
        Node node;
        std::optional<Node> key;  // whose value comes next
        std::set<std::string> keys;
        std::vector<Node> merged;
    };

    void place(Node node);
    void add_pair(Open& table, Node key, Node value) const;

    const std::string& file_;
    std::vector<Open> open_;
    Node document_;
    std::size_t values_ = 0;
    Bytes text_;
};

}  // namespace bunker::config
