#include "rootfs/tree.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <map>
#include <unordered_set>

#include "os/error.hpp"
#include "os/file.hpp"
#include "text/unicode.hpp"

namespace bunker::rootfs {

struct Tree::Node {
    Kind kind = Kind::folder;
    std::uint32_t number = 0;
    Bytes size;
    timespec modified{};
    std::string target;
    Node* parent = nullptr;
    int depth = 0;
    std::map<std::string, Node, std::less<>> children;

    Node* child(std::string_view name) {
        const auto found = children.find(name);
        return found == children.end() ? nullptr : &found->second;
    }
};

namespace {

constexpr int most_steps = 1024;  // names in one path, with those of the links on its way
constexpr int most_depth = 128;

class Writer {
  public:
    explicit Writer(const Spool& spool) : spool_(spool) {}
    Extent extent() const { return extent_; }

    void write_folder(int parent, const std::string& name, const Tree::Node& node) {
        check(mkdirat(parent, name.c_str(), 0700), "unpack {}", text::quoted(name));
        const os::Fd folder = os::open_beneath(parent, name, O_RDONLY | O_DIRECTORY);
        check(folder.get(), "unpack {}", text::quoted(name));
        for (const auto& [child_name, child] : node.children) write(folder.get(), child_name, child);
        // Even a read-only folder stays writable for its owner, who has to delete it one day.
        check(fchmod(folder.get(), 0755), "set the mode of {}", text::quoted(name));
        set_time(parent, name, node);
    }

  private:
    static void set_time(int folder, const std::string& name, const Tree::Node& node) {
        const std::array times{node.modified, node.modified};
        check(utimensat(folder, name.c_str(), times.data(), AT_SYMLINK_NOFOLLOW), "set the time of {}",
              text::quoted(name));
    }

    void write(int folder, const std::string& name, const Tree::Node& node) {
        // Only root can make a device, and a FIFO would connect all the runs that share the image.
        if (node.kind == Kind::special) return;
        // AUFS kept its own books under these names, and old layers have hard links into them.
        if (name.starts_with(".wh.")) return;
        ++extent_.entries;
        if (node.kind == Kind::folder) {
            write_folder(folder, name, node);
        } else if (node.kind == Kind::symlink) {
            check(symlinkat(node.target.c_str(), folder, name.c_str()), "unpack {}", text::quoted(name));
            set_time(folder, name, node);
        } else {
            spool_.link(node.number, folder, name);
            if (counted_.insert(node.number).second) extent_.size += node.size;
        }
    }

    const Spool& spool_;
    Extent extent_;
    std::unordered_set<std::uint32_t> counted_;
};

}  // namespace

Tree::Tree(Budget& budget) : budget_(budget), root_(std::make_unique<Node>()) {}

Tree::~Tree() = default;

// Whiteouts hide only what lower layers hold, wherever they stand in the archive, so they go first.
// They follow no link: a layer that turns the link lib into a folder marks it opaque, and does not mean usr/lib.
void Tree::apply(const Layer& layer) {
    for (const std::string& path : layer.emptied) {
        if (Node* folder = find_without_links(path)) folder->children.clear();
    }
    for (const std::string& path : layer.removed) {
        const auto [folder_path, name] = split_last(path);
        if (Node* folder = find_without_links(folder_path)) folder->children.erase(std::string(name));
    }
    for (const Addition& addition : layer.added) add(addition);
}

void Tree::add(const Addition& addition) {
    const TarEntry& entry = addition.entry;
    if (entry.path.empty()) {
        if (entry.kind != Kind::folder) throw BadRequest("the image's root is not a folder");
        root_->modified = entry.modified;
        return;
    }
    const auto [folder_path, name] = split_last(entry.path);
    Node* folder = walk(folder_path, Missing::make_folder);
    if (folder == nullptr || folder->kind != Kind::folder) {
        throw BadRequest("{} lies beneath something that is not a folder", text::quoted(entry.path));
    }
    Node* old = folder->child(name);
    if (entry.kind == Kind::hard_link) {
        put(*folder, name, linked_node(entry));
    } else if (entry.kind == Kind::folder && old != nullptr && old->kind == Kind::folder) {
        old->modified = entry.modified;
    } else {
        put(*folder, name, {entry.kind, addition.number, entry.size, entry.modified, entry.target});
    }
}

Tree::Node Tree::linked_node(const TarEntry& link) {
    const auto [folder_path, name] = split_last(link.target);
    Node* folder = walk(folder_path, Missing::give_up);
    const Node* target = folder == nullptr ? nullptr : folder->child(name);
    if (target == nullptr || target->kind == Kind::folder) {
        throw BadRequest("{} is a hard link to {}, which is not a file of the image", text::quoted(link.path),
                         text::quoted(link.target));
    }
    if (target->kind == Kind::symlink) budget_.spend_entry(target->target.size());
    return {target->kind, target->number, target->size, target->modified, target->target};
}

Tree::Node& Tree::put(Node& folder, std::string_view name, Node node) {
    if (name.size() > NAME_MAX) throw BadRequest("the file name {}... is too long", text::quoted(text::head(name, 60)));
    if (folder.depth == most_depth) {
        throw BadRequest("{} lies more than {} levels deep", text::quoted(name), most_depth);
    }
    node.parent = &folder;
    node.depth = folder.depth + 1;
    return folder.children.insert_or_assign(std::string(name), std::move(node)).first->second;
}

// Resolves a path as the kernel would inside the image.
Tree::Node* Tree::walk(std::string_view path, Missing missing) {
    Node* here = root_.get();
    int steps = 0;
    std::vector<std::string_view> pending{path};
    while (!pending.empty()) {
        if (pending.back().empty()) {
            pending.pop_back();
            continue;
        }
        const std::string_view name = take_first(pending.back());
        if (++steps > most_steps) {
            throw BadRequest("{} leads through a loop of links, or too long a chain", text::quoted(path));
        }
        if (here->kind != Kind::folder) return nullptr;
        if (name.empty() || name == ".") continue;
        if (name == "..") {
            if (here->parent != nullptr) here = here->parent;
            continue;
        }
        Node* next = here->child(name);
        if (next == nullptr) {
            if (missing == Missing::give_up) return nullptr;
            budget_.spend_entry(name.size());
            here = &put(*here, name, {});
        } else if (next->kind == Kind::symlink) {
            if (next->target.starts_with('/')) here = root_.get();
            pending.emplace_back(next->target);
        } else {
            here = next;
        }
    }
    return here;
}

Tree::Node* Tree::find_without_links(std::string_view path) const {
    Node* here = root_.get();
    while (here != nullptr && !path.empty()) here = here->child(take_first(path));
    return here;
}

std::optional<std::uint32_t> Tree::find_file(std::string_view path) {
    const Node* node = walk(path, Missing::give_up);
    if (node == nullptr || node->kind != Kind::file) return std::nullopt;
    return node->number;
}

Extent Tree::write(const std::filesystem::path& folder, const Spool& spool) const {
    const os::Fd parent(check(open(folder.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC), "open {}",
                              folder.parent_path().string()));
    Writer writer(spool);
    writer.write_folder(parent.get(), folder.filename(), *root_);
    return writer.extent();
}

}  // namespace bunker::rootfs
