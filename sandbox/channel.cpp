#include "sandbox/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

constexpr std::size_t longest_body = 4096;
constexpr std::size_t most_fds = 8;

struct alignas(cmsghdr) Control : std::array<char, CMSG_SPACE(most_fds * sizeof(int))> {};

std::vector<os::Fd> attached_fds(const msghdr& header) {
    std::vector<os::Fd> fds;
    const cmsghdr* rights = CMSG_FIRSTHDR(&header);
    if (rights == nullptr) return fds;
    for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
        int fd = -1;
        std::memcpy(&fd, CMSG_DATA(rights) + at, sizeof fd);
        fds.emplace_back(fd);
    }
    return fds;
}

}  // namespace

std::pair<Channel, Channel> Channel::make_pair() {
    std::array<int, 2> ends{};
    check(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "make a socket pair");
    return {Channel(os::Fd(ends[0])), Channel(os::Fd(ends[1]))};
}

bool Channel::send(Message::Kind kind, std::string_view body, const std::vector<int>& fds) const noexcept {
    std::array<iovec, 2> parts{{{&kind, 1}, {const_cast<char*>(body.data()), std::min(body.size(), longest_body)}}};
    msghdr header{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
    Control control{};
    if (const std::size_t size = std::min(fds.size(), most_fds) * sizeof(int); size > 0) {
        header.msg_control = control.data();
        header.msg_controllen = CMSG_SPACE(size);
        cmsghdr* rights = CMSG_FIRSTHDR(&header);
        *rights = {.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        std::memcpy(CMSG_DATA(rights), fds.data(), size);
    }
    return TEMP_FAILURE_RETRY(sendmsg(fd(), &header, MSG_NOSIGNAL)) >= 0;
}

void Channel::send_error(const std::exception& error) const noexcept {
    const bool refused = dynamic_cast<const Refusal*>(&error) != nullptr;
    send(refused ? Message::Kind::refusal : Message::Kind::fault, error.what());
}

std::optional<Message> Channel::receive() const {
    std::array<char, longest_body + 1> buffer;
    iovec part{buffer.data(), buffer.size()};
    Control control{};
    msghdr header{.msg_iov = &part, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
    ssize_t size = 0;
    // A peer that ends with a message unread causes one ECONNRESET, ahead of its own last words.
    do {
        size = recvmsg(fd(), &header, MSG_CMSG_CLOEXEC);
    } while (size < 0 && (errno == EINTR || errno == ECONNRESET));
    if (check(size, "hear from the sandbox") == 0) return std::nullopt;

    Message message{.kind = static_cast<Message::Kind>(buffer[0]),
                    .body = std::string(buffer.data() + 1, size - 1),
                    .fds = attached_fds(header)};
    if ((header.msg_flags & MSG_CTRUNC) != 0) throw Fault("cannot hear from the sandbox: too many open files");
    if (message.kind == Message::Kind::fault) throw Fault("{}", message.body);
    if (message.kind == Message::Kind::refusal) throw Refusal("{}", message.body);
    return message;
}

}  // namespace bunker::sandbox
