// Questions about all the languages at once.
#pragma once

#include "language/profile.hpp"

namespace bunker::language {

std::vector<Profile> all_profiles();

// By the files' extensions and #! lines. Throws a BadRequest that names the choices.
Profile guess_profile(const std::vector<NamedFile>& files);
Profile guess_profile(const std::vector<NamedFile>& files, const std::vector<Profile>& all);

// With its dot, in lower case.
std::string extension_of(const std::string& file_name);
bool is_source(const Profile& profile, const std::string& file_name);

}  // namespace bunker::language
