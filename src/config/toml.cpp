// Its own default of 256 lets dotted keys within lists within dotted keys overflow the stack.
#define TOML_MAX_NESTED_VALUES 32

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "config/node.hpp"
#include "config/unseen.hpp"
#include "os/error.hpp"

namespace bunker::config {
namespace {

using Kind = Node::Kind;

// Stated in docs/limits.md. A dot or a bracket may make a table. toml++ walks those of a dotted key by recursion, and
// looks each one up in a list of all the others.
constexpr std::ptrdiff_t most_dots_in_a_line = 1000;
constexpr std::ptrdiff_t most_dots_and_brackets = 30'000;

void refuse_many_tables(std::string_view content, const std::string& file) {
    std::ptrdiff_t marks = 0;
    for (std::size_t line = 1; !content.empty(); ++line) {
        const std::string_view text = content.substr(0, content.find('\n'));
        const std::ptrdiff_t dots = std::ranges::count(text, '.');
        if (dots > most_dots_in_a_line) {
            throw BadRequest("{}:{}: more than {} dots in one line; split it", file, line, most_dots_in_a_line);
        }
        marks += dots + std::ranges::count(text, '[');
        if (marks > most_dots_and_brackets) {
            throw BadRequest("{}:{}: more than {} dots and opening brackets", file, line, most_dots_and_brackets);
        }
        content.remove_prefix(std::min(text.size() + 1, content.size()));
    }
}

Node convert(const toml::node& from, std::string_view key, const std::string& file, std::size_t depth) {
    Node node{.line = from.source().begin.line, .key = std::string(key)};
    if (depth == deepest && !from.is_value()) {
        throw BadRequest("{}:{}: is nested more than {} deep", file, node.line, deepest);
    }
    const auto hold = [&node](Kind kind, const auto* value) {
        if (value == nullptr) return;
        node.kind = kind;
        node.text = fmt::to_string(value->get());
    };
    hold(Kind::text, from.as_string());
    hold(Kind::integer, from.as_integer());
    hold(Kind::real, from.as_floating_point());
    hold(Kind::flag, from.as_boolean());
    if (from.is_date() || from.is_date_time()) {
        std::ostringstream written;
        written << toml::node_view(from);
        node.kind = Kind::moment;
        node.text = written.str();
    }
    if (const auto* items = from.as_array()) {
        node.kind = Kind::list;
        for (const toml::node& item : *items) node.children.push_back(convert(item, "", file, depth + 1));
    }
    if (const auto* table = from.as_table()) {
        node.kind = Kind::table;
        for (const auto& [name, value] : *table) node.children.push_back(convert(value, name.str(), file, depth + 1));
    }
    return node;
}

}  // namespace

Node parse_toml(const std::string& content, const std::string& file) {
    refuse_many_tables(content, file);
    try {
        return convert(toml::parse(content), "", file, 0);
    } catch (const toml::parse_error& error) {
        const std::size_t line = error.source().begin.line;
        throw BadRequest("{}:{}: {}{}", file, line, error.description(), unseen_cause(content, line));
    }
}

}  // namespace bunker::config
