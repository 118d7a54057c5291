// Takes one of a program's two output streams, up to its limit.
#pragma once

#include <poll.h>

#include "sandbox/run.hpp"

namespace bunker::sandbox {

class Drain {
  public:
    Drain(Sink sink, Bytes limit) : sink_(std::move(sink)), room_(limit.count) {}

    os::Fd take_write_end() { return std::move(pipe_.write); }
    pollfd wanted() const { return {pipe_.read.get(), POLLIN}; }
    bool open() const { return static_cast<bool>(pipe_.read); }
    bool overflowed() const { return overflowed_; }
    bool is_backed_up() const;
    // Reads one piece, for which it waits.
    void advance();

  private:
    os::Pipe pipe_ = os::make_pipe();
    Sink sink_;
    std::uint64_t room_;
    bool overflowed_ = false;
};

// Gives the output limit as the reason, if either stream passed it and no other limit came first.
void note_overflow(Outcome& outcome, const Drain& output, const Drain& error);

}  // namespace bunker::sandbox
