// A private folder that goes when its owner does. What a killed owner left is removed when the next one is made.
#pragma once

#include <filesystem>

#include "os/fd.hpp"

namespace bunker::os {

class TemporaryFolder {
  public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

  private:
    std::filesystem::path path_;
    Fd lock_;
};

}  // namespace bunker::os
