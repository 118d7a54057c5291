#include "hole/case_json.hpp"

#include <nlohmann/json.hpp>

#include "hole/delivery.hpp"
#include "text/base64.hpp"
#include "text/names.hpp"

namespace bunker::hole {
namespace {

using Json = nlohmann::json;
using language::Value;

constexpr int deepest_nesting = 32;

// A discarded value when the text is not JSON.
Json parse(std::string_view text) {
    const auto bounded = [](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
        if (depth > deepest_nesting) throw BadRequest("the JSON is nested more than {} deep", deepest_nesting);
        return true;
    };
    return Json::parse(text, bounded, false);
}

Value value_of(const Json& json) {
    if (json.is_boolean()) return {json.get<bool>()};
    if (json.is_string()) return {json.get<std::string>()};
    if (json.is_number_unsigned() && json.get<std::uint64_t>() > INT64_MAX) {
        throw BadRequest("{} does not fit a 64-bit integer; put it in quotes", json.dump());
    }
    if (json.is_number_integer()) return {json.get<std::int64_t>()};
    if (json.is_number_float()) return {json.get<double>()};
    if (!json.is_array()) {
        throw BadRequest("a value must be a number, a boolean, a string or a list, not {}", json.type_name());
    }
    std::vector<Value> items;
    for (const Json& item : json) items.push_back(value_of(item));
    return {std::move(items)};
}

std::string text_of(const Json& json, const std::string& key) {
    if (!json.is_string()) throw BadRequest("\"{}\" needs a string, not {}", key, json.type_name());
    return json.get<std::string>();
}

std::optional<std::string> bytes_of(const Json& object, const std::string& key) {
    if (object.contains(key)) return text_of(object[key], key);
    const std::string encoded = key + "_base64";
    if (!object.contains(encoded)) return std::nullopt;
    auto bytes = text::from_base64(text_of(object[encoded], encoded));
    if (!bytes) throw BadRequest("\"{}\" is not base64", encoded);
    return bytes;
}

void require_type(const Json& json, Json::value_t type, std::string_view what) {
    if (json.type() != type) throw BadRequest("{} must be a JSON {}", what, Json(type).type_name());
}

// The key's value, which must be of the same type as the one that stands in when it is absent.
Json typed(const Json& object, const std::string& key, const Json& absent) {
    Json value = object.value(key, absent);
    require_type(value, absent.type(), '"' + key + '"');
    return value;
}

void refuse_unknown_keys(const Json& object) {
    const std::vector<std::string> known{"name",         "secret", "input",     "input_base64", "stdin",
                                         "stdin_base64", "args",   "constants", "expected",     "expected_base64"};
    for (const auto& item : object.items()) {
        if (std::ranges::count(known, item.key()) == 0) throw BadRequest("{}", text::unknown("key", item.key(), known));
    }
}

Case case_of(const Json& object, const Delivery& delivery, std::size_t number) {
    require_type(object, Json::value_t::object, "a case");
    refuse_unknown_keys(object);
    auto expected = bytes_of(object, "expected");
    if (!expected) throw BadRequest("\"expected\" is missing");
    Case made{.name = bytes_of(object, "name").value_or(std::to_string(number)),
              .secret = typed(object, "secret", false),
              .input = {.bytes = bytes_of(object, "stdin").value_or("")},
              .answer = {.bytes = *std::move(expected)}};
    for (const Json& word : typed(object, "args", Json::array())) {
        made.arguments.push_back(text_of(word, "args"));
    }
    check_arguments(made.arguments);
    if (object.contains("input")) {
        deliver(delivery, value_of(object["input"]), made);
    } else if (auto input = bytes_of(object, "input")) {
        deliver(delivery, Value{*std::move(input)}, made);
    }
    const Json constants = typed(object, "constants", Json::object());
    for (const auto& item : constants.items()) {
        language::check_constant_name(item.key());
        made.constants.push_back({item.key(), value_of(item.value())});
    }
    return made;
}

}  // namespace

std::vector<Case> cases_from_json_lines(std::string_view lines, const Delivery& delivery, std::size_t earlier) {
    std::vector<Case> cases;
    for (std::size_t number = 1; !lines.empty(); ++number) {
        const std::string_view line = lines.substr(0, lines.find('\n'));
        lines.remove_prefix(std::min(line.size() + 1, lines.size()));
        if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
        try {
            if (cases.size() == most_cases) throw BadRequest("more than {} cases", most_cases);
            cases.push_back(case_of(parse(line), delivery, earlier + cases.size() + 1));
        } catch (const BadRequest& error) {
            throw BadRequest("line {}: {}", number, error.what());
        }
    }
    return cases;
}

std::optional<Value> value_from_json(std::string_view text) {
    const Json json = parse(text);
    if (json.is_discarded()) return std::nullopt;
    return value_of(json);
}

}  // namespace bunker::hole
