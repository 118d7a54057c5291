// The streams on the server, through JetStream's JSON API. Each subject keeps its last message only.
#pragma once

#include <atomic>
#include <mutex>
#include <stop_token>

#include "os/error.hpp"
#include "queue/link.hpp"
#include "queue/subjects.hpp"

namespace bunker::queue {

using Log = std::function<void(const std::string&)>;

// Stated in docs/queue.md. A job is given out again when its worker has been silent for this long.
inline constexpr std::chrono::seconds longest_silence(6);

// The server has been away for longer than we wait, or the caller has stopped waiting.
struct Unreachable : Fault {
    using Fault::Fault;
};

// Safe from many threads. A call that takes a token tries again while the server is away.
class JetStream {
  public:
    // Makes the streams that are missing, and leaves the others as they are.
    JetStream(const Access& access, const std::string& client_name, Duration patience, Log log);

    Link& link() { return link_; }
    void set_patience(Duration patience) { patience_ = patience; }
    // Whether the link is up. Logs a change.
    bool check_link();

    // The message's sequence number, or nothing if the subject's last one is not `after`. See Link::ask.
    std::optional<std::uint64_t> put(const std::string& subject, std::string_view bytes, const std::stop_token& stop,
                                     std::optional<std::uint64_t> after = std::nullopt);
    std::optional<Message> get(const Stream& stream, std::string_view rest, const std::stop_token& stop);
    // A job of this route, if one is waiting now. Its `reply` is where to acknowledge it.
    std::optional<Message> pull(const std::string& route);

  private:
    bool make_streams();
    void make_consumer(const std::string& route);
    Message insist(const std::string& subject, std::string_view bytes, const std::stop_token& stop,
                   std::optional<std::uint64_t> after);
    Clock::time_point note_failure();
    void note_success();

    Link link_;
    std::atomic<Duration> patience_;
    Log log_;
    std::mutex mutex_;
    std::optional<Clock::time_point> failing_since_;
    bool was_down_ = false;
};

}  // namespace bunker::queue
