// Where a queue is, and how to be let in.
#pragma once

#include <string>
#include <vector>

namespace bunker::queue {

// As the user gave it. All but the first are the names of files.
struct Access {
    std::string url;
    std::string credentials;
    std::string authorities;
    std::string certificate;
    std::string key;
};

// The secrets are apart from the rest, so that nothing which names a server can hold one.
struct Address {
    std::vector<std::string> servers;  // HOST:PORT
    bool tls = false;
    std::string user;
    std::string password;
    std::string token;
};

// With no secret in the URL, those of the environment hold. Throws a BadRequest that repeats none of the URL.
Address parse_address(std::string_view url);

}  // namespace bunker::queue
