// Turns a profile and a set of source files into the commands that compile and run them.
#pragma once

#include "language/policy.hpp"
#include "language/profile.hpp"

namespace bunker::language {

// What a hole asks of the language.
struct Rules {
    std::string policy = contest_policy;
    Words disabled_features;  // those that the profile does not know are passed over
};

struct Invocation {
    Words command;
    std::vector<NamedFile> given;  // for the sandbox's read-only folder
    PolicyChoice policy;
    Words environment;  // on top of the root's
};

// Whether its commands name one file to start, rather than all the sources.
bool takes_entry(const Profile& profile);

// Prints the toolchain's version.
Invocation version_invocation(const Profile& profile);

// Why a set of files is not a program.
struct NoSource : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// What a problem package adds to a program's own files.
struct Additions {
    std::vector<NamedFile> files;  // they replace any of the same name
    std::string entry;             // the file to start, with or without its extension
};

class Recipe {
  public:
    // A single file takes the profile's name for it. Several keep theirs, as do all under a profile that names no
    // source and no extension. Throws NoSource.
    Recipe(Profile profile, Rules rules, std::vector<NamedFile> files, const Additions& additions = {});

    const Profile& profile() const { return profile_; }
    const std::vector<NamedFile>& files() const { return files_; }
    const Words& sources() const { return sources_; }
    const std::vector<NamedFile>& support() const { return support_; }

    Invocation compile(const Compiler& compiler) const;
    Invocation run(Bytes memory, const Words& arguments, const std::vector<Constant>& constants) const;

  private:
    void name_single_file();
    void add_files(const std::vector<NamedFile>& more);
    void choose_sources();
    void choose_entry(const std::string& wanted);
    Words options(bool with_constants) const;
    Words expand(const Words& command, Bytes memory, bool with_constants) const;

    Profile profile_;
    Rules rules_;
    std::vector<NamedFile> files_;
    std::vector<NamedFile> support_;
    Words sources_;
    std::string entry_;
};

}  // namespace bunker::language
