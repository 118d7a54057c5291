// Takes files out of the work folder that a step left. Its program chose every name, mode and link in there.
#pragma once

#include <optional>

#include "language/profile.hpp"
#include "os/fd.hpp"

namespace bunker::judge {

// Nothing unless it is a regular file, reached through no link. Reads little more than `most` bytes.
std::optional<language::NamedFile> take_file(const os::Fd& work, const std::string& name, Bytes most);

// The regular files at any depth of `folder`, which is "." for all, and named relative to it. Nothing when they are
// larger than `most` together, or too many.
std::optional<std::vector<language::NamedFile>> take_folder(const os::Fd& work, const std::string& folder, Bytes most);

}  // namespace bunker::judge
