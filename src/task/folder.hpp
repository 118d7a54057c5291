// The task's folder. It is a table of bytes in this process, so no name in it can be a link or lead anywhere.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "text/units.hpp"

namespace bunker::task {

// Stated in docs/limits.md.
inline constexpr Bytes folder_capacity = mib(2048);

struct File {
    std::shared_ptr<const std::string> content;  // it outlives being replaced, for a step that has it
    bool executable = false;
};

// Safe from many threads.
class Folder {
  public:
    // In place of any file of that name. False if it had to be cut to fit. Throws a BadRequest if the name is that of a
    // folder, or lies in a file.
    bool put(const std::string& name, std::string content, bool executable = false);
    std::optional<File> find(const std::string& name) const;
    // The file itself under the name "", or those below the folder under names that start with a slash.
    std::map<std::string, File> find_all(const std::string& name) const;

  private:
    mutable std::mutex mutex_;
    std::map<std::string, File> files_;
    Bytes used_;
};

}  // namespace bunker::task
