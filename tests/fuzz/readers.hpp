// The readers under test, by the name of their sample. Each may throw a BadRequest, and anything else is a finding.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace bunker::fuzz {

// A sample folder in which one file has been replaced.
struct Trial {
    std::filesystem::path folder;
    std::filesystem::path file;
    std::string content;
};

using Readers = std::map<std::string, void (*)(const Trial&)>;

Readers readers_of_files();  // that people write
Readers readers_of_data();   // that programs make

}  // namespace bunker::fuzz
