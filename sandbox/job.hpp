// What to run, and what came of it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sandbox/folders.hpp"
#include "text/units.hpp"

namespace bunker::sandbox {

struct Limits {
    Duration cpu = std::chrono::seconds(2);   // of all threads and processes
    Duration wall = std::chrono::seconds(7);  // less the time spent waiting for a core
    Bytes memory = mib(256);                  // of all processes, and scratch files
    Bytes output = mib(8);                    // on standard output; see Plumbing for standard error
    unsigned processes = 64;                  // threads count too
    unsigned cpus = 0;                        // cores to pin the run to; 0 for all
};

// One entry of the read-only root. The sandbox adds supplied_folders. Landlock has no mounts: it lets the program read
// the source of each bind, but for what is hidden, and passes over the other kinds.
struct Mount {
    enum class Kind {
        bind,  // shows the host's file or folder `source`
        link,  // a symbolic link to `source`
        file,  // a file that holds `source`
        hide,  // covers what an earlier bind shows at this path
        work,  // shows the run's work folder at this path too
    };
    Kind kind = Kind::bind;
    std::string path;
    std::string source;

    bool operator==(const Mount&) const = default;
};
using Root = std::vector<Mount>;

// The user and the group that the program sees itself as, under namespaces.
inline constexpr unsigned program_id = 1000;

struct File {
    std::string name;  // relative; its folders are made. With a final slash it is an empty folder
    std::string_view content;
    bool executable = false;  // a folder that has this can be entered, and not listed
    bool given = false;       // in given_folder rather than work_folder
};

// A program's descriptors stay below this number. The one that has it carries the seccomp listener to the init, and
// is the only one on which sendmsg works: descriptors in transit count against the host's user, so a program that
// could send some would make every other run fail.
inline constexpr int hand_over_descriptor = 1000;

// A compiled seccomp policy.
struct Filter {
    std::string instructions;
    bool forbids = false;  // some calls end the run, so the init has to listen for them
    bool asks = false;     // the init decides on some calls, and the run cannot do without that
};

// The files and folders that a program may add to its scratch space.
inline constexpr std::size_t most_new_files = 8192;

inline constexpr Bytes any_size{UINT64_MAX};

struct Job {
    Root root;
    Filter filter;
    Limits limits;
    std::vector<std::string> command;
    std::vector<std::string> environment;
    std::vector<File> files;
    bool keep_work = false;  // hand the work folder back after the run
    bool read_only_work = false;
    bool lends_time = false;  // see Streams::credit
    bool is_build = false;    // its exact use of memory matters little, so the watchdog looks less often
    std::string start_folder{work_mark};
    Bytes largest_file = any_size;  // writing past it raises SIGXFSZ
    Bytes stack = any_size;         // of the first thread, unless the memory limit is lower. A program may raise it
};

// Why the sandbox ended a run, or would have.
enum class Stop { none, cpu_time, wall_time, memory, output, forbidden_call, cancelled };

struct Outcome {
    Stop stop = Stop::none;
    int exit_code = 0;  // when signal is 0
    int signal = 0;
    int start_error = 0;     // the errno of a command that could not be started
    int forbidden_call = 0;  // a number for call_name(), or -1 if it is not known
    Duration cpu{};
    Duration kernel_cpu{};  // the part of it in the kernel, of the processes that were waited for
    Duration wall{};
    Bytes memory;

    bool clean() const { return stop == Stop::none && exit_code == 0 && signal == 0 && start_error == 0; }
};

}  // namespace bunker::sandbox
