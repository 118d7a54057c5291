// Limits as a hole, a profile or the caller chooses them: any may be left open.
#pragma once

#include <array>
#include <optional>

#include "config/table.hpp"
#include "sandbox/job.hpp"

namespace bunker::language {

struct LimitChoices {
    std::optional<Duration> cpu;
    std::optional<Duration> wall;
    std::optional<Bytes> memory;
    std::optional<Bytes> output;
    std::optional<unsigned> processes;
    std::optional<unsigned> cpus;

    // A new CPU limit brings its own wall limit, three times as long plus a second, unless that is chosen too.
    sandbox::Limits over(sandbox::Limits base) const;
};

// The wall limit that goes with a CPU limit.
Duration wall_limit_for(Duration cpu);

// One limit, as a key in TOML and, with dashes, as an option.
struct LimitKey {
    const char* name;
    const char* placeholder;
    const char* help;
    void (*parse)(LimitChoices&, const std::string&);
};
extern const std::array<LimitKey, 6> limit_keys;

LimitChoices read_limits(const config::Table& table);
std::vector<std::string> with_limit_keys(std::vector<std::string> keys);

}  // namespace bunker::language
