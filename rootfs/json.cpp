#include "rootfs/json.hpp"

#include <nlohmann/json.hpp>

#include "os/error.hpp"
#include "text/json.hpp"
#include "text/unicode.hpp"

namespace bunker::rootfs {

struct Json::Parsed {
    std::string what;
    nlohmann::json root;
    nlohmann::json null;
};

Json::Json(std::string_view bytes, std::string what) {
    auto parsed = std::make_shared<Parsed>();
    parsed->what = std::move(what);
    if (!text::is_json(bytes)) throw BadRequest("{} is not valid JSON", parsed->what);
    try {
        parsed->root = text::parse_json(bytes, {.may_repeat_keys = true});
    } catch (const BadRequest& error) {
        throw BadRequest("{}: {}", parsed->what, error.what());
    }
    value_ = &parsed->root;
    parsed_ = std::move(parsed);
}

Json::Json(const Json& parent, const nlohmann::json* value, std::string_view key)
    : parsed_(parent.parsed_), value_(value), key_(key) {}

Json::operator bool() const {
    return !value_->is_null();
}

bool Json::present_as(bool right, std::string_view type) const {
    if (right || value_->is_null()) return right;
    throw BadRequest("{} is malformed: expected {}{}", parsed_->what, type,
                     key_.empty() ? "" : " at " + text::quoted(key_));
}

Json Json::operator[](std::string_view key) const {
    const bool found = present_as(value_->is_object(), "an object") && value_->contains(key);
    return {*this, found ? &value_->at(key) : &parsed_->null, key};
}

std::string Json::text() const {
    return present_as(value_->is_string(), "a string") ? value_->get<std::string>() : "";
}

bool Json::is_true() const {
    return present_as(value_->is_boolean(), "true or false") && value_->get<bool>();
}

std::optional<std::uint64_t> Json::count() const {
    if (!present_as(value_->is_number_unsigned(), "a whole number")) return std::nullopt;
    return value_->get<std::uint64_t>();
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    if (!present_as(value_->is_array(), "a list")) return items;
    for (const nlohmann::json& item : *value_) items.push_back({*this, &item, key_});
    return items;
}

std::vector<std::string> Json::texts() const {
    std::vector<std::string> texts;
    for (const Json& item : items()) texts.push_back(item.text());
    return texts;
}

std::vector<std::string> Json::keys() const {
    std::vector<std::string> keys;
    if (!present_as(value_->is_object(), "an object")) return keys;
    for (const auto& field : value_->items()) keys.push_back(field.key());
    return keys;
}

}  // namespace bunker::rootfs
