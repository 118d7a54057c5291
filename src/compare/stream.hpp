// Bytes read once, front to back, through a window of fixed size. It remembers one marked place, for a message.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace bunker::compare {

// A position in a stream, and the bytes around it.
struct Place {
    static constexpr std::size_t reach = 48;

    std::uint64_t line = 1;
    std::uint64_t column = 1;  // in bytes
    std::string before;        // each is `reach` bytes long, unless the stream stops sooner
    std::string after;
};

class Stream {
  public:
    static constexpr int end = -1;

    // The bytes are not copied, and must outlive the stream.
    explicit Stream(std::string_view bytes) : window_(bytes) {}
    // Reads on from where `fd` stands, and leaves it open. `name` is for errors.
    Stream(int fd, std::string name, std::size_t bytes_per_read = 65536);

    // Some of the unread bytes; none only at the end.
    std::string_view available() {
        if (next_ == window_.size()) read_more();
        return {window_.data() + next_, window_.size() - next_};
    }
    void advance(std::size_t count) { next_ += count; }

    // The next byte, or the one after it, or `end`.
    int peek(std::size_t ahead = 0) {
        while (next_ + ahead >= window_.size()) {
            if (!read_more()) return end;
        }
        return static_cast<unsigned char>(window_[next_ + ahead]);
    }
    bool ended() { return peek() == end; }
    int previous() const { return next_ == 0 ? end : static_cast<unsigned char>(window_[next_ - 1]); }

    // Advances while `take` accepts the next byte.
    template <class Take>
    void skip(Take take) {
        for (int byte = peek(); byte != end && take(byte); byte = peek()) advance(1);
    }

    // Cheap enough to call on every line: nothing is copied until the window moves on.
    void mark() { mark_ = next_; }
    Place marked();

  private:
    bool read_more();
    void keep_marked_place();

    std::string_view window_;
    std::size_t next_ = 0;
    std::uint64_t line_ = 1;  // of the window's first byte
    std::uint64_t column_ = 1;
    std::optional<std::size_t> mark_;  // in the window; without it, the marked place is `kept_`
    Place kept_;

    int fd_ = -1;  // -1 once there is no more to read
    std::string name_;
    std::size_t bytes_per_read_ = 0;
    std::unique_ptr<char[]> buffer_;
};

}  // namespace bunker::compare
