// Who the sandbox's processes are to the host.
//
// An ordinary user has one id, so the program has it too. When root starts bunker, the supervisor's user namespace
// maps every id to itself. The supervisor then takes an unprivileged id and keeps that namespace's capabilities, so
// it can still open what root can, and everything below it is the same as for an ordinary user.
#pragma once

#include <sys/types.h>

namespace bunker::sandbox {

// Next to nobody's id, which daemons share and could use to signal a run.
inline constexpr uid_t id_instead_of_root = 65533;

// True for root, unless that is only the one id of an ordinary user's own user namespace.
bool caller_is_root();

// Once the supervisor is in its new user namespace. An ordinary user's maps itself, with the ids that it had outside.
void map_supervisor(uid_t uid, gid_t gid);
// Root's is mapped by the caller.
void map_roots_supervisor(pid_t supervisor);
// In the supervisor, once it is mapped.
void leave_root();
// In a run's init: `uid` and `gid`, which it had outside, become program_id.
void map_program(uid_t uid, gid_t gid);

}  // namespace bunker::sandbox
