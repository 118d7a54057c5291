// Questions about all the languages at once.
#pragma once

#include "language/profile.hpp"

namespace bunker::language {

std::vector<Profile> all_profiles();

// By the files' extensions, else by a #! line. Throws a BadRequest that names the choices.
Profile guess_profile(const std::vector<NamedFile>& files);

bool is_source(const Profile& profile, const std::string& file_name);

}  // namespace bunker::language
