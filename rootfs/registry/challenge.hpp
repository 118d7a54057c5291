// The WWW-Authenticate header, by which a registry says how to log in.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace bunker::registry {

struct Challenge {
    std::string scheme;                             // in lower case
    std::map<std::string, std::string> parameters;  // by their names in lower case
};

// A header may hold several: `Basic realm="a", Bearer realm="b",service=c`.
std::vector<Challenge> parse_challenges(std::string_view header);

}  // namespace bunker::registry
