// JSON as text: parsed within bounds, and written so that any reader takes it.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace bunker::text {

struct JsonRules {
    bool may_repeat_keys = false;
    // A whole number beyond 64 bits is rounded to a double, as in JavaScript. Under the outermost keys that this
    // accepts, it is refused. Outside any object the key is "".
    bool (*is_exact)(std::string_view key) = nullptr;
};

// Throws a BadRequest. Text past a limit is refused before any tree is built.
nlohmann::json parse_json(std::string_view text, JsonRules rules = {});
// What the parser's exception says, fit to show.
std::string json_problem(const std::exception& error);
// By its syntax alone.
bool is_json(std::string_view text);

// One line of ASCII, with no line ending. A byte that is not UTF-8 becomes U+FFFD.
std::string json_line(const nlohmann::json& json);
std::string json_line(const nlohmann::ordered_json& json);

}  // namespace bunker::text
