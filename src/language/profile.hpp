// A language, as its TOML profile describes it. docs/languages.md explains each key.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "language/constants.hpp"
#include "sandbox/job.hpp"

namespace bunker::language {

using Words = std::vector<std::string>;

struct NamedFile {
    std::string name;
    std::string content;
    bool executable = false;
};

// A folder that is built once for a toolchain, from no submission, and makes compiling faster.
struct WarmCompile {
    Words build;          // what it leaves is the folder
    Words command;        // compiles as the compiler's own command does, with the folder's help
    Words when;           // one of the files has to hold one of these texts, if there are any
    std::string opening;  // a regular expression, repeated from the start of each source; `build` gets its groups
    std::string options;  // a regular expression that each compile option has to match, if there is one
    unsigned after = 1;   // this many compiles go without, before the folder is built
};

// Options and files for a program that is written in a certain way, or has one of these extensions.
struct Adaptation {
    std::string when;
    Words extensions;
    Words options;
    std::vector<NamedFile> files;  // added to the program, unless it has one of that name
};

// Another way to compile, for a source that has just failed with a log that matches `when`.
struct Retry {
    std::string when;
    std::string standard;  // empty for the same one
    Words options;
};

// Regular expressions that tell the parts of a program apart. Each may be empty.
struct Syntax {
    std::string comment;
    std::string main;                           // a source that can start
    std::string import;                         // where a source names another
    std::string include;                        // its group is a file that is included as text
    std::map<std::string, std::string> claims;  // by another language's extension, what marks a file as this one's
};

struct Compiler {
    Words command;
    Words standards;  // the newest first
    Words probe;      // succeeds for a standard that the toolchain has
    std::vector<Adaptation> adaptations;
    std::vector<Retry> retries;
    Words outputs;                  // with none, the command only checks the source, which is then run as it is
    bool keeps_folder = false;      // all that it leaves is the program
    Words watch;                    // host paths that change when the toolchain's headers or libraries do
    std::vector<WarmCompile> warm;  // the first that is of use is taken
    Words warning_options;          // for a hole that takes points off for warnings
    std::string warning_pattern;    // a regular expression for one in the log, with the name of its file
    sandbox::Limits limits{
        .cpu = std::chrono::seconds(30), .wall = std::chrono::seconds(60), .memory = mib(2048), .processes = 256};
};

// The names under which the toolchain can be installed.
struct Packages {
    Words apt;
    Words conda;  // of conda-forge
};

// A tool that runs a program and reports the memory that it has lost.
struct LeakCheck {
    Words compile_options;
    Words command;         // the program's own follows. It writes its report to {report}
    std::string finished;  // a regular expression for a report that is whole
    std::string leak;      // and one whose group says how much was lost
    Packages packages;
};

// What the profile of a test framework has besides a language's keys. docs/unit-tests.md explains each.
struct Framework {
    Words languages;
    Words ignored;     // patterns for the names of submitted files and folders that would steer it
    Words companions;  // the names of the hole's files that it reads by itself, from a test's folder or one above
    Duration start_up{};
    std::string name_part;  // the rest are regular expressions, which find a test and its helpers in their file
    std::string definition;
    std::string declaration;
    std::string imported;
    std::string implicit;
};

// What differs under the golf policy.
struct GolfSettings {
    Words options;
    Words compile_options;
    Words environment;
    Words disabled;
    Words exceptions;
    Words library{"*"};      // patterns for the names that stay visible in the root
    Words compiler_library;  // and those that only the compiler sees
};

// A support file that is yet to be installed.
struct Absent {
    std::string file;
    std::string command;  // to type in a shell
};

struct Profile {
    std::string name;
    std::string title;
    std::string image;
    bool needs_image = false;  // the host's toolchain would be another version
    Packages packages;
    Words host_paths;
    Words needs;    // programs that the toolchain must have, besides the commands' own
    Words version;  // a command whose first line names the toolchain
    Words environment;
    std::vector<std::filesystem::path> files;  // that it was read from
    std::vector<std::filesystem::path> support;
    Words not_for_runs;  // the names of the support files that only the compiler needs
    std::optional<Absent> absent;

    Words extensions;
    std::string code_start;        // where text before it is printed as it stands, a file without it has no code
    Words interpreters;            // as named on a #! line
    bool owns_extensions = true;   // rather than having them from another language, which `auto` then prefers
    std::string source;            // the name that a single file gets; with none it is "main" and an extension
    Words entries{"main"};         // among several files, the stems of the one to start, best first
    bool launches_others = false;  // beside sources in another language, its own only build or start those
    Syntax syntax;

    std::optional<Compiler> compiler;
    Words command;
    Words options;
    bool takes_arguments = true;
    std::string argument_start;  // the runtime hands on only the arguments that start so
    Words run_environment;
    Words helper_environment;       // besides that, under the build policy
    Bytes runtime_memory;           // what the runtime needs besides its heap
    Words out_of_memory;            // what it prints when the heap is full
    Words uncaught;                 // how a line starts in its report of an uncaught error
    std::string uncaught_pattern;   // a regular expression for a report that has no such start
    Words own_command_environment;  // for a hole's own `run`, which lacks the options of `command`

    std::optional<LeakCheck> leak_check;
    std::optional<NamedFile> quiet_prompts;  // given to a run, it keeps the runtime from printing prompts
    std::optional<Framework> framework;

    GolfSettings golf;

    Words disable_options;
    std::map<std::string, Words> features;

    std::optional<ConstantSyntax> constants;
    Words constant_options;
    bool constants_affect_parsing = false;  // so a source that uses them cannot be checked without them
};

bool can_take(const Profile& profile, const Words& arguments);

// A user's own profile comes before a bundled one of the same name. A name such as cpp@17 also fixes the standard.
// Throws BadRequest.
Profile load_profile(const std::string& name);
// A profile from the folder frameworks/, whose `framework` is set. Throws BadRequest.
Profile load_framework(const std::string& name);
// The name of the next one, which no submission can choose.
inline constexpr const char* any_language = "any";
// For commands that may start any of the host's compilers. Its own compiler runs its one option as a line for the
// shell. It is read once. Throws BadRequest.
const Profile& every_toolchain();
// The user's own file at this path among the profiles, or else the bundled one.
std::filesystem::path profile_data(const std::filesystem::path& name);
// "cpp" for "cpp@17".
std::string without_standard(const std::string& name);
Words profile_names();
Words bundled_host_paths();

}  // namespace bunker::language
