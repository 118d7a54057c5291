#include "serve/service.hpp"

#include <nlohmann/json.hpp>

#include "judge/judge.hpp"
#include "report/json.hpp"
#include "text/json.hpp"

namespace bunker::serve {
namespace {

struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

nlohmann::json parse(const std::string& text) {
    try {
        return text::parse_json(text, {.is_exact = [](std::string_view key) { return key == "cases"; }});
    } catch (const BadRequest& error) {
        throw Malformed(error.what());
    }
}

}  // namespace

std::optional<std::string> quick_refusal(const Message& message) {
    if (Bytes{message.text.size()} > largest_message || message.values > most_values) {
        return error_reply(
            message.id, "too_large",
            fmt::format("a request is limited to {} and {} JSON values", text::show(largest_message), most_values));
    }
    if (!message.id.empty()) return std::nullopt;
    try {
        parse(message.text);
    } catch (const Malformed& error) {
        return error_reply("", "malformed", error.what());
    }
    return error_reply("", "bad_request",
                       fmt::format(R"(send an object with an "id", or with "cancel" and nothing else; an id is a )"
                                   "number, or a string of up to {} bytes",
                                   longest_id));
}

std::string Service::answer(Message message, const std::stop_token& cancel, const Events& events) {
    try {
        if (auto refusal = quick_refusal(message)) return *std::move(refusal);
        Order order = read_order(parse(std::exchange(message.text, {})), settings_, juries_);
        return judge(message.id, std::move(order), cancel, events);
    } catch (const Malformed& error) {
        return error_reply(message.id, "malformed", error.what());
    } catch (const Forbidden& error) {
        return error_reply(message.id, "forbidden", error.what());
    } catch (const BadRequest& error) {
        return error_reply(message.id, "bad_request", error.what());
    } catch (const std::exception& error) {
        return error_reply(message.id, "internal", error.what());
    }
}

std::string Service::judge(const std::string& id, Order order, const std::stop_token& cancel, const Events& events) {
    order.request.cancel = cancel;
    judge::RemoteProgress tell;
    if (order.events && events) tell = [&](std::string_view its_case) { events(case_event(id, its_case)); };
    const auto on_case = [&tell](const judge::CaseResult& each) {
        if (tell) tell(report::to_json(each));
    };
    const std::string result = remote_ ? remote_(runner_, order.request, tell)
                                       : report::to_json(judge::judge(runner_, order.request, on_case));
    if (cancel.stop_requested()) return cancelled_reply(id);
    if (result.contains(R"("verdict":"JE","passed")")) juries_.forget(*order.request.jury);
    return result_reply(id, result);
}

}  // namespace bunker::serve
