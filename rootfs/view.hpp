// What a sandbox shows as its root: an image from the store, or the host's own programs.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "rootfs/store.hpp"

namespace bunker::rootfs {

struct Entry {
    enum class Kind {
        bind,  // shows the host's `source`
        link,  // a symbolic link to `source`
        file,  // a file that holds `source`
        hide,  // covers a part of an earlier bind
    };
    Kind kind = Kind::bind;
    std::filesystem::path path;
    std::string source;
};

struct View {
    std::string label;  // "host", or the image's name and digest
    std::vector<Entry> entries;
    std::vector<std::string> environment;
    std::optional<Image> image;
};

// `taken` are the top-level folders that the sandbox supplies itself.
View view_of(Image image, const std::vector<std::string>& taken);

struct ProgramPlace {
    std::filesystem::path named;
    std::filesystem::path real;  // for the host, with its links resolved
};
// What a search of the colon-separated `folders` would find inside the view.
std::optional<ProgramPlace> find_program(const View& view, const std::string& program, const std::string& folders);

}  // namespace bunker::rootfs
