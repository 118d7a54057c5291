// The image store: unpacked trees, and names that point to them. docs/images.md gives its format.
//
// A name is a symbolic link, replaced in one step once its tree is whole. A tree is deleted only when no name
// points to it and nobody holds its lease. Writers take the store's lock; readers take only a lease, and never wait.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/fd.hpp"
#include "text/units.hpp"

namespace bunker::rootfs {

struct Image {
    std::string name;  // in its shortest form
    std::string digest;
    std::filesystem::path tree;            // never used again for another unpacking
    std::vector<std::string> environment;  // KEY=VALUE
    std::shared_ptr<const os::Fd> lease;   // the tree outlives remove and prune while this lives
};

// Creates nothing. Gives nothing too when there is no store, or `name` is not an image name.
std::optional<Image> find_image(std::string_view name);
// Throws a BadRequest with the near miss, or with the line that pulls the image.
Image open_image(std::string_view name);

struct Contents {
    std::string digest;
    std::vector<std::string> environment;
    Bytes size;
    std::uint64_t entries = 0;
};

struct Stored {
    Image image;
    Bytes size;
    std::uint64_t entries = 0;
};

// By name, in natural order.
std::vector<Stored> list_images();
// Gives `name` to a tree that already has the digest, if the store holds one.
std::optional<Stored> name_known_image(std::string_view name, std::string_view digest);

struct Freed {
    Bytes size;
    std::uint64_t trees = 0;
    std::uint64_t in_use = 0;  // trees with no name that have to wait for a later prune
};

// Removes all the names or none, and then prunes.
Freed remove_images(const std::vector<std::string>& names);
Freed prune_images();

// A tree in the making. It is deleted unless it is published, at the latest by the next writer.
class Draft {
  public:
    // Creates the store if there is none.
    explicit Draft(std::string_view name);
    ~Draft();
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    // Does not exist yet.
    std::filesystem::path tree() const;
    // A folder on the same file system, which publishing deletes.
    std::filesystem::path scratch() const;
    Stored publish(const Contents& contents);

  private:
    std::string name_;
    std::filesystem::path store_;
    std::filesystem::path folder_;
    std::shared_ptr<const os::Fd> lease_;
};

}  // namespace bunker::rootfs
