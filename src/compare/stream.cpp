#include "compare/stream.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "os/fd.hpp"

namespace bunker::compare {
namespace {

// The window keeps this much of its old end, so a mark that lacks what comes after it still has what came before.
constexpr std::size_t overlap = 2 * Place::reach;

// At -O2 the compiler vectorises only a loop of fixed length, which std::count's is not.
std::uint64_t count_line_feeds(std::string_view bytes) {
    constexpr std::size_t block = 240;
    std::uint64_t total = 0;
    for (; bytes.size() >= block; bytes.remove_prefix(block)) {
        const char* start = bytes.data();
        std::uint8_t count = 0;
        for (std::size_t i = 0; i < block; ++i) count += start[i] == '\n' ? 1 : 0;
        total += count;
    }
    return total + std::ranges::count(bytes, '\n');
}

// The line and column that follow `bytes`, which start at the given ones.
std::pair<std::uint64_t, std::uint64_t> pass(std::string_view bytes, std::uint64_t line, std::uint64_t column) {
    const std::uint64_t feeds = count_line_feeds(bytes);
    return {line + feeds, feeds == 0 ? column + bytes.size() : bytes.size() - bytes.rfind('\n')};
}

}  // namespace

Stream::Stream(int fd, std::string name, std::size_t bytes_per_read)
    : fd_(fd),
      name_(std::move(name)),
      bytes_per_read_(bytes_per_read),
      buffer_(std::make_unique_for_overwrite<char[]>(overlap + bytes_per_read)) {
    window_ = {buffer_.get(), 0};
}

Place Stream::marked() {
    while (mark_ && *mark_ + Place::reach > window_.size() && read_more()) {
    }
    keep_marked_place();
    return kept_;
}

void Stream::keep_marked_place() {
    if (!mark_) return;
    const std::size_t at = *mark_;
    const std::size_t start = at - std::min(at, Place::reach);
    std::tie(kept_.line, kept_.column) = pass(window_.substr(0, at), line_, column_);
    kept_.before = window_.substr(start, at - start);
    kept_.after = window_.substr(at, Place::reach);
    mark_.reset();
}

// Called only with fewer than Place::reach bytes unread, so the overlap holds them and as many before them.
bool Stream::read_more() {
    if (fd_ < 0) return false;
    if (mark_ && *mark_ + Place::reach <= window_.size()) keep_marked_place();

    const std::size_t kept = std::min(window_.size(), overlap);
    const std::size_t dropped = window_.size() - kept;
    std::tie(line_, column_) = pass(window_.substr(0, dropped), line_, column_);
    std::memmove(buffer_.get(), buffer_.get() + dropped, kept);
    next_ -= dropped;
    if (mark_) *mark_ -= dropped;

    const std::size_t count = os::read_some(fd_, {buffer_.get() + kept, bytes_per_read_}, name_);
    window_ = {buffer_.get(), kept + count};
    if (count == 0) fd_ = -1;
    return count > 0;
}

}  // namespace bunker::compare
