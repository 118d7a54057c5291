#include "serve/message.hpp"
#include "text/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace bunker::serve {
namespace {

using Json = nlohmann::json;

std::string json_string(std::string_view text) {
    return text::json_line(Json(text));
}

class Glance : public nlohmann::json_sax<Json> {
  public:
    explicit Glance(Message& message) : message_(message) {}

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t value) override { return scalar(std::to_string(value), as_written); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value), as_written); }
    bool number_float(number_float_t /*value*/, const string_t& digits) override { return scalar(digits, as_written); }
    bool string(string_t& value) override { return scalar(value, json_string); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        if (depth_ == 1 && name == "id") wanted_ = &message_.id;
        if (depth_ == 1 && name == "cancel") wanted_ = &message_.cancels;
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

  private:
    static std::string as_written(std::string_view digits) { return std::string(digits); }

    bool scalar(std::string_view value, std::string (*spell)(std::string_view)) {
        if (wanted_ != nullptr && wanted_->empty() && value.size() <= longest_id) *wanted_ = spell(value);
        return count();
    }

    bool count() {
        wanted_ = nullptr;
        return ++message_.values <= most_values;
    }

    bool enter() {
        ++depth_;
        return count();
    }

    bool leave() {
        --depth_;
        return true;
    }

    Message& message_;
    std::size_t depth_ = 0;
    std::string* wanted_ = nullptr;
};

}  // namespace

Message read_message(std::string text) {
    Message message{.text = std::move(text)};
    Glance glance(message);
    const bool is_json = Json::sax_parse(message.text, &glance);
    if (!is_json || message.values != 2) message.cancels.clear();  // the object and the id
    return message;
}

std::string result_reply(const std::string& id, std::string_view result) {
    return fmt::format(R"({{"id":{},{})", id, result.substr(1));
}

std::string error_reply(const std::string& id, std::string_view code, std::string_view message) {
    return fmt::format(R"({{"id":{},"error":{{"code":"{}","message":{}}}}})", id.empty() ? "null" : id, code,
                       json_string(message));
}

std::string cancelled_reply(const std::string& id) {
    return error_reply(id, "cancelled", "the request was cancelled");
}

std::string case_event(const std::string& id, std::string_view its_case) {
    return fmt::format(R"({{"id":{},"event":"case","case":{}}})", id, its_case);
}

}  // namespace bunker::serve
