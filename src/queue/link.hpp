// One connection to NATS, which comes back by itself. No other file sees libnats.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "queue/access.hpp"
#include "text/units.hpp"

namespace bunker::queue {

using Clock = std::chrono::steady_clock;

struct Message {
    std::string subject;
    std::string reply;
    std::string data;
    std::string status;          // such as "404", when the server speaks in place of a message
    std::uint64_t sequence = 0;  // of one that was read from a stream by its subject
};

// Safe from many threads.
class Link {
  public:
    // Hears until it is destroyed, and then waits for its last call to return.
    using Subscription = std::shared_ptr<void>;

    Link(const Access& access, const std::string& client_name);
    ~Link();

    // The servers, for people.
    const std::string& name() const;
    // Throws a Fault once the server has turned us away for good.
    bool is_up() const;
    std::uint64_t reconnections() const;
    // What the server last objected to, after a colon, or nothing.
    std::string objection() const;
    Bytes largest_message() const;

    // It may never arrive.
    void tell(const std::string& subject, std::string_view data, const std::string& reply = "");
    // Nothing if nobody listens or answers in time. A stream stores the message only if the subject's last one has
    // the sequence number `after`, where 0 is for none.
    std::optional<Message> ask(const std::string& subject, std::string_view data, Duration timeout,
                               std::optional<std::uint64_t> after = std::nullopt);
    // For an answer that keeps a subject of its own, as a stream's delivery does.
    std::optional<Message> ask_for_delivery(const std::string& subject, std::string_view data, Duration timeout);
    // A message for which `hear` throws is passed over.
    Subscription listen(const std::string& subject, std::function<void(const Message&)> hear);

  private:
    struct State;
    std::unique_ptr<State> state_;
};

// Letters and digits that no other call gives, on any machine.
std::string unique_name();

}  // namespace bunker::queue
