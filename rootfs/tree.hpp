// Lays layers over one another in memory, and writes the result out as one folder.
//
// Links are followed in memory alone, where ".." and "/" cannot lead above the root. Writing only makes new names
// in folders that it has just made, so the kernel never resolves a path that an image chose.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "rootfs/layer.hpp"

namespace bunker::rootfs {

struct Extent {
    Bytes size;  // of the files, counting hard links once
    std::uint64_t entries = 0;
};

class Tree {
  public:
    // The budget pays for folders that a path implies and no entry names.
    explicit Tree(Budget& budget);
    ~Tree();

    void apply(const Layer& layer);
    // The spool's number for the file at `path`, following links.
    std::optional<std::uint32_t> find_file(std::string_view path);
    // Makes `folder`, which must not exist.
    Extent write(const std::filesystem::path& folder, const Spool& spool) const;

    struct Node;

  private:
    enum class Missing { give_up, make_folder };
    Node* walk(std::string_view path, Missing missing);
    Node* find_without_links(std::string_view path) const;
    Node& put(Node& folder, std::string_view name, Node node);
    Node linked_node(const TarEntry& link);
    void add(const Addition& addition);

    Budget& budget_;
    std::unique_ptr<Node> root_;
};

}  // namespace bunker::rootfs
