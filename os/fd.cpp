#include "os/fd.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>

#include "os/error.hpp"

namespace bunker::os {
namespace {

// The caller's own streams may be non-blocking, which is not ours to change.
bool worth_retrying(int fd, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    pollfd waiting{.fd = fd, .events = event};
    poll(&waiting, 1, -1);
    return true;
}

}  // namespace

void Fd::close() noexcept {
    const int earlier_error = errno;
    if (number_ >= 0) ::close(release());
    errno = earlier_error;
}

Pipe make_pipe() {
    std::array<int, 2> ends{};
    check(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
    return {.read = Fd(ends[0]), .write = Fd(ends[1])};
}

Fd duplicate(const Fd& fd) {
    return Fd(check(fcntl(fd.get(), F_DUPFD_CLOEXEC, 0), "copy a descriptor"));
}

int bytes_waiting(int pipe) {
    int count = 0;
    check(ioctl(pipe, FIONREAD, &count), "look into a pipe");
    return count;
}

std::size_t read_some(int fd, std::span<char> buffer, std::string_view what) {
    for (;;) {
        const ssize_t count = read(fd, buffer.data(), buffer.size());
        if (count >= 0 || !worth_retrying(fd, POLLIN)) return check(count, "read {}", what);
    }
}

std::string read_all(int fd, std::string_view what, std::uint64_t most) {
    std::string bytes;
    std::array<char, 16384> buffer;
    while (bytes.size() <= most) {
        const std::size_t count = read_some(fd, buffer, what);
        if (count == 0) break;
        bytes.append(buffer.data(), count);
    }
    return bytes;
}

void write_all(int fd, std::string_view bytes, std::string_view what) {
    while (!bytes.empty()) {
        const ssize_t count = write(fd, bytes.data(), bytes.size());
        if (count < 0 && worth_retrying(fd, POLLOUT)) continue;
        bytes.remove_prefix(check(count, "write {}", what));
    }
}

Fd make_memory_file() {
    return Fd(check(memfd_create("bunker", MFD_CLOEXEC | MFD_ALLOW_SEALING), "make a file in memory"));
}

void seal(const Fd& memory_file) {
    check(fcntl(memory_file.get(), F_ADD_SEALS, F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE),
          "seal a file in memory");
    check(lseek(memory_file.get(), 0, SEEK_SET), "rewind a file in memory");
}

Fd sealed_copy(std::string_view bytes) {
    Fd file = make_memory_file();
    write_all(file.get(), bytes, "a file in memory");
    seal(file);
    return file;
}

}  // namespace bunker::os
