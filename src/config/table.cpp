#include "config/table.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "os/file.hpp"
#include "text/names.hpp"
#include "text/saved.hpp"
#include "text/units.hpp"

namespace bunker::config {

struct Table::Place {
    std::shared_ptr<const toml::table> document;
    const toml::table* table;
    std::string file;
};

namespace {

constexpr Bytes largest_file = mib(1);
// toml++ limits the nesting of values but not of dotted keys, which it walks by recursion.
constexpr std::ptrdiff_t most_dots_in_a_line = 1000;

void refuse_deep_keys(std::string_view content, const std::string& file) {
    for (std::size_t line = 1; !content.empty(); ++line) {
        const std::string_view text = content.substr(0, content.find('\n'));
        if (std::ranges::count(text, '.') > most_dots_in_a_line) {
            throw BadRequest("{}:{}: more than {} dots in one line; split it", file, line, most_dots_in_a_line);
        }
        content.remove_prefix(std::min(text.size() + 1, content.size()));
    }
}

template <class Type>
std::optional<Type> one(const Table& owner, const toml::node* node, std::string_view key, std::string_view kind) {
    if (node == nullptr) return std::nullopt;
    auto value = node->value_exact<Type>();
    if (!value) owner.fail(key, fmt::format("\"{}\" must be {}", key, kind));
    return value;
}

std::vector<const toml::node*> items(const toml::node* node) {
    if (node == nullptr) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> found;
    for (const toml::node& item : *node->as_array()) found.push_back(&item);
    return found;
}

template <class Type>
std::vector<Type> many(const Table& owner, const toml::node* node, std::string_view key, std::string_view kind) {
    std::vector<Type> values;
    for (const toml::node* item : items(node)) values.push_back(one<Type>(owner, item, key, kind).value_or(Type()));
    return values;
}

}  // namespace

Table Table::read(const std::filesystem::path& file) {
    const std::string content = os::read_file(file, largest_file.count);
    text::refuse_utf16(content, file.native());
    refuse_deep_keys(content, file.string());
    try {
        auto document = std::make_shared<const toml::table>(toml::parse(content));
        return Table(std::make_shared<const Place>(Place{document, document.get(), file.string()}));
    } catch (const toml::parse_error& error) {
        throw BadRequest("{}:{}: {}", file.string(), error.source().begin.line, error.description());
    }
}

void Table::allow_only(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) {
        if (std::ranges::find(known, key) == known.end()) fail(key, text::unknown("key", key, known));
    }
}

std::vector<std::string> Table::keys() const {
    std::vector<std::string> found;
    for (const auto& [key, value] : *place_->table) found.emplace_back(key.str());
    return found;
}

bool Table::has(std::string_view key) const {
    return place_->table->contains(key);
}

std::optional<std::string> Table::text(std::string_view key) const {
    return one<std::string>(*this, place_->table->get(key), key, "a string in quotes");
}

std::optional<bool> Table::flag(std::string_view key) const {
    return one<bool>(*this, place_->table->get(key), key, "true or false");
}

std::optional<std::int64_t> Table::integer(std::string_view key, std::int64_t least, std::int64_t most) const {
    const auto value = one<std::int64_t>(*this, place_->table->get(key), key, "a whole number");
    if (value && (*value < least || *value > most)) {
        fail(key, fmt::format("\"{}\" must be from {} to {}", key, least, most));
    }
    return value;
}

std::optional<std::string> Table::text_or_number(std::string_view key) const {
    const auto node = (*place_->table)[key];
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
    return text(key);
}

std::optional<Table> Table::table(std::string_view key) const {
    if (!has(key)) return std::nullopt;
    if (!place_->table->get(key)->is_table()) fail(key, fmt::format("\"{}\" must be a table", key));
    return tables(key).front();
}

std::vector<std::string> Table::texts(std::string_view key) const {
    return many<std::string>(*this, place_->table->get(key), key, "a list of strings");
}

std::vector<std::int64_t> Table::integers(std::string_view key) const {
    return many<std::int64_t>(*this, place_->table->get(key), key, "a list of whole numbers");
}

std::vector<Table> Table::tables(std::string_view key) const {
    std::vector<Table> found;
    for (const toml::node* item : items(place_->table->get(key))) {
        if (!item->is_table()) fail(key, fmt::format("\"{}\" must be a list of tables", key));
        found.push_back(Table(std::make_shared<const Place>(Place{place_->document, item->as_table(), place_->file})));
    }
    return found;
}

std::string Table::required_text(std::string_view key) const {
    auto value = text(key);
    if (!value) fail(key, fmt::format("\"{}\" is missing", key));
    return *std::move(value);
}

void Table::fail(std::string_view key, std::string_view problem) const {
    const toml::node* node = has(key) ? place_->table->get(key) : place_->table;
    throw BadRequest("{}:{}: {}", place_->file, node->source().begin.line, problem);
}

}  // namespace bunker::config
