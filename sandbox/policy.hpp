// An allow list of system calls, and its compilation into a seccomp filter.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sandbox/job.hpp"

namespace bunker::sandbox {

#if defined(__x86_64__)
inline constexpr std::string_view own_architecture = "x86_64";
#elif defined(__aarch64__)
inline constexpr std::string_view own_architecture = "aarch64";
#else
#error "the policies' numbers have been checked only for x86-64 and arm64"
#endif

struct Condition {
    enum class Test {
        is,     // (argument & mask) is one of the values
        above,  // the whole argument is above the one value
    };
    unsigned argument = 0;
    std::uint64_t mask = UINT64_MAX;
    std::vector<std::uint64_t> values;
    Test test = Test::is;
};

struct Rule {
    enum class Answer {
        allow,
        refuse,  // the call fails with `error`; with 0 it seems to succeed, and does nothing
        ask,     // the init decides, or makes the call itself. See Enclosure::answer()
        forbid,  // the run ends. The exec that starts the command itself is let through
    };
    std::vector<std::string> calls;
    std::vector<Condition> when;
    Answer answer = Answer::allow;
    int error = 0;
};

// The first rule that matches decides. A call that none matches, or one of another architecture, fails with ENOSYS. A
// newer libc takes that for an older kernel, and falls back.
Filter compile_filter(std::vector<Rule> rules);

bool is_call(const std::string& name);
std::string call_name(int number);

}  // namespace bunker::sandbox
