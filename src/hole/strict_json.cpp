#include "hole/strict_json.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "os/error.hpp"
#include "text/unicode.hpp"

namespace bunker::hole {
namespace {

using Json = nlohmann::json;

// Stated in docs/scratch.md.
constexpr std::size_t deepest_nesting = 32;

// A pass of its own: the parser that takes a callback needs quadratic time for a list of objects.
class Inspector : public nlohmann::json_sax<Json> {
  public:
    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*digits*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        if (keys_.back().insert(name).second) return true;
        throw BadRequest("the key {} comes twice in one object", text::quoted(text::head(name, 40)));
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
        const std::string_view said = error.what();  // after the library's own code for it
        throw BadRequest("{}", text::visible(text::head(said.substr(said.find("] ") + 2), 300)));
    }

  private:
    bool enter() {
        if (keys_.size() == deepest_nesting) throw BadRequest("the JSON is nested more than {} deep", deepest_nesting);
        keys_.emplace_back();
        return true;
    }

    bool leave() {
        keys_.pop_back();
        return true;
    }

    std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_strictly(std::string_view text) {
    Inspector inspector;
    Json::sax_parse(text, &inspector);
    return Json::parse(text);
}

}  // namespace bunker::hole
