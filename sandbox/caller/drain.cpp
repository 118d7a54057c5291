#include "sandbox/caller/drain.hpp"

#include <fcntl.h>

#include <array>

namespace bunker::sandbox {

bool Drain::is_backed_up() const {
    return open() && os::bytes_waiting(pipe_.read.get()) >= fcntl(pipe_.read.get(), F_GETPIPE_SZ) / 2;
}

void Drain::advance() {
    std::array<char, 65536> buffer;
    const std::size_t count = os::read_some(pipe_.read.get(), buffer, "the program's output");
    if (count == 0) return pipe_.read.close();
    if (!sink_) return;
    const std::size_t kept = std::min<std::uint64_t>(count, room_);
    overflowed_ |= kept < count;
    room_ -= kept;
    sink_({buffer.data(), kept});
}

void note_overflow(Outcome& outcome, const Drain& output, const Drain& error) {
    const bool first = outcome.stop == Stop::none || outcome.stop == Stop::cancelled;
    if (first && (output.overflowed() || error.overflowed())) outcome.stop = Stop::output;
}

}  // namespace bunker::sandbox
