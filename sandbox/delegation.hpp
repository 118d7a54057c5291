// Finds a cgroup v2 that was delegated to this process. bunker touches no other, also when root runs it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace bunker::sandbox {

struct Delegation {
    std::optional<std::filesystem::path> cgroup;  // ready for SlotOptions
    std::string why_not;
    std::string cure;
};

// Takes the cgroup that BUNKER_CGROUP names, else this process's own if it was delegated, else a new scope from the
// user's systemd. BUNKER_CGROUP=none takes none. The processes in that cgroup move into a child of it.
Delegation find_delegation();

}  // namespace bunker::sandbox
