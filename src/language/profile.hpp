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

struct Compiler {
    Words command;
    Words outputs;  // with none, the command only checks the source, which is then run as it is
    sandbox::Limits limits{
        .cpu = std::chrono::seconds(30), .wall = std::chrono::seconds(60), .memory = mib(2048), .processes = 256};
};

struct Profile {
    std::string name;
    std::string title;
    std::string image;
    Words host_paths;
    Words needs;  // programs that the toolchain must have, besides the commands' own
    Words environment;
    std::vector<std::filesystem::path> support;

    Words extensions;
    Words interpreters;  // as named on a #! line
    bool guessable = true;
    std::string source;  // the name that a single file gets

    std::optional<Compiler> compiler;
    Words command;
    Words options;
    Bytes runtime_memory;  // what the runtime needs besides its heap
    Words out_of_memory;   // what it prints when the heap is full

    Words golf_options;
    Words golf_disabled;
    Words golf_exceptions;

    Words disable_options;
    std::map<std::string, Words> features;

    std::optional<ConstantSyntax> constants;
    Words constant_options;
};

// A user's own profile comes before a bundled one of the same name. Throws BadRequest.
Profile load_profile(const std::string& name);
Words profile_names();
Words bundled_host_paths();

}  // namespace bunker::language
