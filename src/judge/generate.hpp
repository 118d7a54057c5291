// Runs a hole's generator.
#pragma once

#include "hole/hole.hpp"
#include "judge/runner.hpp"

namespace bunker::judge {

// The hole's own program failed, which is never the submission's fault.
struct HelperFault : Fault {
    HelperFault(std::string its_role, std::string_view what_happened)
        : Fault("the {} {}", its_role, what_happened), role(std::move(its_role)) {}
    std::string role;
};

// The hole's fixed cases, and then those that its generator makes from the seed.
std::vector<hole::Case> cases_for(Runner& runner, const hole::Hole& hole, std::uint64_t seed);

// The whole hole, for one that has `from_output`.
hole::Hole evaluate(Runner& runner, const hole::Hole& hole, std::uint64_t seed);

}  // namespace bunker::judge
