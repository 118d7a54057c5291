// Talks to the user's own systemd, through its command-line tools.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace bunker::sandbox {

// The folder of that systemd's cgroup.
std::filesystem::path user_systemd_cgroup();
bool user_systemd_is_reachable();
bool unit_is_delegated(const std::string& unit);
// Asks for this process to be moved into a new, delegated scope, and returns its name. The move follows shortly.
std::optional<std::string> request_scope();

}  // namespace bunker::sandbox
