#include "queue/access.hpp"

#include <charconv>
#include <cstdlib>
#include <regex>

#include "os/error.hpp"
#include "text/names.hpp"

namespace bunker::queue {
namespace {

constexpr std::size_t longest_url = 4096;

[[noreturn]] void refuse() {
    throw BadRequest("--queue takes a URL such as nats://HOST:4222 or tls://HOST:4222, or several with commas between");
}

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view digits = text.substr(at + 1, 2);
        const char* end = std::to_address(digits.end());
        unsigned char byte = 0;
        const bool escaped =
            text[at] == '%' && digits.size() == 2 && std::from_chars(digits.begin(), end, byte, 16).ptr == end;
        bytes += escaped ? static_cast<char>(byte) : text[at];
        if (escaped) at += 2;
    }
    return bytes;
}

void take_login(std::string_view login, Address& address) {
    const std::size_t colon = login.find(':');
    if (colon == std::string_view::npos) {
        address.token = percent_decoded(login);
    } else {
        address.user = percent_decoded(login.substr(0, colon));
        address.password = percent_decoded(login.substr(colon + 1));
    }
}

std::string server_of(const std::string& place) {
    static const std::regex form(R"(([\w.-]+|\[[0-9a-fA-F:.]+\])(?::(\d{1,5}))?/?)");
    std::smatch parts;
    if (!std::regex_match(place, parts, form)) refuse();
    const int port = parts[2].matched ? std::stoi(parts[2]) : 4222;
    if (port < 1 || port > 65535) refuse();
    return fmt::format("{}:{}", parts[1].str(), port);
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace

Address parse_address(std::string_view url) {
    if (url.size() > longest_url) refuse();
    Address address;
    std::string_view login;
    for (url = text::trimmed(url); address.servers.empty() || !url.empty();) {
        const std::string lower = text::lower(url);
        if (!lower.starts_with("nats://") && !lower.starts_with("tls://")) refuse();
        address.tls |= lower.starts_with("tls://");
        const std::size_t end = std::min({lower.find(",nats://"), lower.find(",tls://"), lower.size()});
        std::string_view one = url.substr(0, end).substr(lower.find("//") + 2);
        url.remove_prefix(std::min(end + 1, url.size()));
        if (const std::size_t at = one.rfind('@'); at != std::string_view::npos) {
            if (!login.empty() && login != one.substr(0, at)) throw BadRequest("--queue: the servers' logins differ");
            login = one.substr(0, at);
            one.remove_prefix(at + 1);
        }
        address.servers.push_back(server_of(std::string(one)));
    }
    if (login.empty()) {
        address.user = variable("NATS_USER");
        address.password = variable("NATS_PASSWORD");
        address.token = variable("NATS_TOKEN");
    } else {
        take_login(login, address);
    }
    return address;
}

}  // namespace bunker::queue
