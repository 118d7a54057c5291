#include "text/json.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "os/error.hpp"
#include "text/unicode.hpp"

namespace bunker::text {
namespace {

using Json = nlohmann::json;

// Stated in docs/limits.md.
constexpr std::size_t deepest_nesting = 32;
constexpr std::size_t most_values = 10'000'000;

// A pass of its own: the parser that takes a callback needs quadratic time for a list of objects.
class Inspector : public nlohmann::json_sax<Json> {
  public:
    explicit Inspector(JsonRules rules) : rules_(rules) {}

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool string(string_t& /*value*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool number_float(number_float_t /*value*/, const string_t& digits) override {
        const bool is_whole = digits.find_first_of(".eE") == std::string::npos;
        if (is_whole && rules_.is_exact != nullptr && rules_.is_exact(outermost_key_)) {
            throw BadRequest("{} does not fit a 64-bit integer; put it in quotes", digits);
        }
        return count();
    }

    bool key(string_t& name) override {
        if (keys_.size() == 1) outermost_key_ = name;
        if (rules_.may_repeat_keys || keys_.back().insert(name).second) return true;
        throw BadRequest("the key {} comes twice in one object", text::quoted(head(name, 40)));
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        throw BadRequest("{}", json_problem(error));
    }

  private:
    bool count() {
        if (++values_ > most_values) throw BadRequest("the JSON holds more than {} values", most_values);
        return true;
    }

    bool enter() {
        if (keys_.size() == deepest_nesting) throw BadRequest("the JSON is nested more than {} deep", deepest_nesting);
        keys_.emplace_back();
        return count();
    }

    bool leave() {
        keys_.pop_back();
        return true;
    }

    JsonRules rules_;
    std::vector<std::set<std::string>> keys_;
    std::string outermost_key_;
    std::size_t values_ = 0;
};

}  // namespace

// The library takes a NUL for the end of the text.
Json parse_json(std::string_view text, JsonRules rules) {
    if (text.contains('\0')) throw BadRequest("JSON cannot hold a NUL byte; if this is UTF-16, save it as UTF-8");
    Inspector inspector(rules);
    Json::sax_parse(text, &inspector);
    return Json::parse(text);
}

std::string json_problem(const std::exception& error) {
    const std::string_view said = error.what();  // after the library's own code for it
    return visible(head(said.substr(said.find("] ") + 2), 300));
}

bool is_json(std::string_view text) {
    return !text.contains('\0') && Json::accept(text);
}

std::string json_line(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string json_line(const nlohmann::ordered_json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace bunker::text
