#include "config/builder.hpp"

#include <utility>

#include "config/unseen.hpp"
#include "os/error.hpp"
#include "text/unicode.hpp"

namespace bunker::config {
namespace {

using Kind = Node::Kind;

// Stated in docs/limits.md. Aliases let a small file stand for a huge one.
constexpr std::size_t most_values = 500'000;
constexpr Bytes most_text = mib(64);

}  // namespace

void Builder::add(Node node) {
    const bool is_key = !open_.empty() && open_.back().node.kind == Kind::table && !open_.back().key;
    if (is_key && node.kind != Kind::untyped)
        fail(node.line, "a key must be plain text, and not a {table} or a [list]");
    // YAML takes these for letters, so a setting that is indented with them would be passed over as an unknown key.
    if (is_key && (node.text.starts_with("\u00A0") || node.text.starts_with("\u200B") ||
                   node.text.starts_with(text::byte_order_mark))) {
        fail(node.line, "a key starts with a character that does not show" + unseen_cause(node.text, 1));
    }
    text_ += Bytes{node.text.size()};
    if ((!is_key && ++values_ > most_values) || text_ > most_text) {
        fail(node.line, fmt::format("holds more than {} values or {} of text", most_values, text::show(most_text)));
    }
    if (node.kind != Kind::list && node.kind != Kind::table) return place(std::move(node));
    if (open_.size() == deepest) fail(node.line, fmt::format("is nested more than {} deep", deepest));
    open_.emplace_back().node = std::move(node);
}

void Builder::close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    for (Node& other : closed.merged) {
        if (other.kind != Kind::table) fail(other.line, "<< takes a table, or a list of them");
        for (Node& value : other.children) {
            if (closed.keys.insert(value.key).second) closed.node.children.push_back(std::move(value));
        }
    }
    place(std::move(closed.node));
}

Node Builder::finish() {
    if (document_.kind == Kind::other) return {.kind = Kind::table};
    if (document_.kind != Kind::table) fail(document_.line, "must hold lines of the form \"key: value\"");
    return std::move(document_);
}

void Builder::fail(std::size_t line, std::string_view problem) const {
    throw BadRequest("{}:{}: {}", file_, line, problem);
}

void Builder::place(Node node) {
    if (open_.empty()) {
        document_ = std::move(node);
    } else if (Open& holder = open_.back(); holder.node.kind == Kind::list) {
        holder.node.children.push_back(std::move(node));
    } else if (auto key = std::exchange(holder.key, std::nullopt)) {
        add_pair(holder, *std::move(key), std::move(node));
    } else {
        holder.key = std::move(node);
    }
}

// A key with no value counts as left out.
void Builder::add_pair(Open& table, Node key, Node value) const {
    if (!table.keys.insert(key.text).second) fail(key.line, fmt::format("\"{}\" is given twice", key.text));
    if (value.kind == Kind::other) return;
    value.key = std::move(key.text);
    value.line = key.line;
    if (value.key == "<<" && value.kind == Kind::list) {
        table.merged = std::move(value.children);
    } else {
        (value.key == "<<" ? table.merged : table.node.children).push_back(std::move(value));
    }
}

}  // namespace bunker::config
