// An owning file descriptor, and whole reads and writes on descriptors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace bunker::os {

class Fd {
  public:
    Fd() = default;
    explicit Fd(long number) : number_(static_cast<int>(number)) {}
    Fd(Fd&& other) noexcept : number_(other.release()) {}
    Fd& operator=(Fd&& other) noexcept {
        std::swap(number_, other.number_);
        other.close();
        return *this;
    }
    ~Fd() { close(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    int release() { return std::exchange(number_, -1); }
    void close() noexcept;

  private:
    int number_ = -1;
};

struct Pipe {
    Fd read;
    Fd write;
};
Pipe make_pipe();
Fd duplicate(const Fd& fd);
int bytes_waiting(int pipe);

// Returns 0 only at the end. `what` names the file in an error.
std::size_t read_some(int fd, std::span<char> buffer, std::string_view what);
// Reads to the end, or until it holds more than `most` bytes.
std::string read_all(int fd, std::string_view what, std::uint64_t most = UINT64_MAX);
void write_all(int fd, std::string_view bytes, std::string_view what);

// A nameless file in memory. Once sealed it is rewound, and nobody can change its bytes.
Fd make_memory_file();
void seal(const Fd& memory_file);
Fd sealed_copy(std::string_view bytes);

}  // namespace bunker::os
