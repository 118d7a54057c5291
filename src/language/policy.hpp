// Reads the seccomp policies in profiles/policies/.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "sandbox/policy.hpp"

namespace bunker::language {

inline constexpr const char* golf_policy = "golf";
inline constexpr const char* contest_policy = "contest";
inline constexpr const char* build_policy = "build";

struct PolicyChoice {
    std::string name = contest_policy;
    std::vector<std::string> exceptions;  // each turns the rules that are marked with it into "allow"

    auto operator<=>(const PolicyChoice&) const = default;
};

// The name in its own spelling, or a BadRequest with the near miss.
std::string parse_policy_name(const std::string& typed);
// Both are for the current isolation. Reading the rules is slow, so a filter is kept in the user's cache.
std::vector<sandbox::Rule> rules_of(const PolicyChoice& choice);
sandbox::Filter filter_for(const PolicyChoice& choice);

}  // namespace bunker::language
