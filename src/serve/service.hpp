// A request's text in, its reply's text out, however they travel.
#pragma once

#include "judge/remote.hpp"
#include "serve/message.hpp"
#include "serve/order.hpp"

namespace bunker::serve {

// Safe from many threads.
class Service {
  public:
    using Events = std::function<void(std::string)>;

    // With a `remote`, that judges the submissions.
    Service(judge::Runner& runner, Settings settings, judge::Remote remote = {})
        : runner_(runner), settings_(std::move(settings)), remote_(std::move(remote)) {}

    // Whatever is wrong with the request or the host is told in the reply.
    std::string answer(Message message, const std::stop_token& cancel = {}, const Events& events = {});

  private:
    std::string judge(const std::string& id, Order order, const std::stop_token& cancel, const Events& events);

    judge::Runner& runner_;
    Settings settings_;
    judge::Remote remote_;
    Juries juries_;
};

// The reply to a message that has no id or is too large, which takes no work to give.
std::optional<std::string> quick_refusal(const Message& message);

}  // namespace bunker::serve
