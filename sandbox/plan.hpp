// A job as it travels to the supervisor: one file in memory that holds the plan and then the files' bytes.
// Those bytes never enter the supervisor or the init, whose size every program would inherit as its first peak.
#pragma once

#include <cstdint>

#include "os/fd.hpp"
#include "sandbox/job.hpp"

namespace bunker::sandbox {

struct PackedFile {
    std::string name;
    std::uint64_t size = 0;
    bool executable = false;
    bool given = false;
};

struct Plan {
    Root root;
    std::uint64_t root_stamp = 0;  // changes when a path that the root shows or hides is replaced
    Filter filter;
    Limits limits;
    std::vector<std::string> command;
    std::vector<std::string> environment;
    std::vector<PackedFile> files;
    bool keep_work = false;
    bool read_only_work = false;
    bool lends_time = false;
    bool is_build = false;
    std::string start_folder;
    Bytes largest_file;
    Bytes stack;
    unsigned core_offset = 0;  // keeps the pinned runs of different slots on different cores
};

os::Fd pack(const Job& job, unsigned core_offset);
// Leaves the file at the first byte of the first packed file.
Plan unpack(const os::Fd& package);
void replace_marks(Plan& plan, const Folders& folders);

}  // namespace bunker::sandbox
