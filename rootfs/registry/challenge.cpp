#include "registry/challenge.hpp"

#include "text/names.hpp"

namespace bunker::registry {
namespace {

void skip(std::string_view& rest, std::string_view characters) {
    rest.remove_prefix(std::min(rest.find_first_not_of(characters), rest.size()));
}

std::string take_until(std::string_view& rest, std::string_view ends) {
    std::string word(rest.substr(0, rest.find_first_of(ends)));
    rest.remove_prefix(word.size());
    return word;
}

std::string take_value(std::string_view& rest) {
    if (!rest.starts_with('"')) return take_until(rest, " \t,");
    std::string value;
    std::size_t at = 1;
    for (; at < rest.size() && rest[at] != '"'; ++at) {
        if (rest[at] == '\\' && at + 1 < rest.size()) ++at;
        value += rest[at];
    }
    rest.remove_prefix(std::min(at + 1, rest.size()));
    return value;
}

}  // namespace

std::vector<Challenge> parse_challenges(std::string_view header) {
    std::vector<Challenge> challenges;
    for (skip(header, " \t,"); !header.empty(); skip(header, " \t,")) {
        const std::string word = text::lower(take_until(header, " \t,="));
        skip(header, " \t");
        if (!header.starts_with('=')) {
            challenges.push_back({.scheme = word});
            continue;
        }
        skip(header, "= \t");
        std::string value = take_value(header);
        if (!challenges.empty()) challenges.back().parameters[word] = std::move(value);
    }
    return challenges;
}

}  // namespace bunker::registry
