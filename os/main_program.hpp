// bunker's own executable, which starts the sandboxes.
#pragma once

#include <filesystem>
#include <string>

namespace bunker::os {

// The running one, unless that is a helper which has called work_for(). The path leads to the same file even after
// another is installed in its place.
const std::string& main_program();
void work_for(const std::filesystem::path& program);

}  // namespace bunker::os
