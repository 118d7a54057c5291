// What a job asks of a worker, and whether this one has it.
#pragma once

#include "queue/wire.hpp"

namespace bunker::queue {

// The hole's share of them.
Needs needs_of(const hole::Hole& hole, Bytes room);

struct Abilities {
    language::Words languages;  // of submissions; with none, all that have a toolchain
    Bytes room;
    bool cgroup = false;
};

// Each throws a BadRequest that says what is missing.
void check_needs(const Needs& needs, const Abilities& abilities);
void check_language(const std::string& language, const Abilities& abilities);

// The name of the route, from its encoded needs.
std::string route_of(std::string_view needs);

}  // namespace bunker::queue
