// Reads a tar stream, plain or compressed with gzip, zstd, xz or bzip2, and takes the digest of its plain bytes.
#pragma once

#include <ctime>
#include <memory>
#include <optional>
#include <string>

#include "rootfs/budget.hpp"

namespace bunker::rootfs {

enum class Kind { file, folder, symlink, hard_link, special };

struct TarEntry {
    Kind kind = Kind::folder;
    bool executable = false;
    timespec modified{};
    std::string path;
    std::string target;  // of a link
    Bytes size;
};

class TarReader {
  public:
    // `what` names the stream in errors. The digest uses the algorithm of `digest_like`.
    TarReader(int fd, std::string what, std::string_view digest_like, Budget& budget);
    ~TarReader();

    std::optional<TarEntry> next();
    // Writes the bytes of the file that next() has just returned.
    void copy_to(int file);
    // Reads whatever follows the last entry, which the digest covers too.
    std::string finish();

  private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace bunker::rootfs
