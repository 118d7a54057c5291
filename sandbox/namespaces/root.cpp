#include "sandbox/namespaces/root.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/file.hpp"
#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

constexpr std::uint64_t never_written = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID;

// mount_setattr adds flags without touching the others, which a user namespace may not clear.
void restrict(const os::Fd& mount, std::uint64_t flags, unsigned depth) {
    mount_attr change{.attr_set = flags, .propagation = MS_PRIVATE};
    check_permitted(mount_setattr(mount.get(), "", AT_EMPTY_PATH | depth, &change, sizeof change),
                    "make a mount read-only");
}

os::Fd copy_tree(int folder, const std::string& source, std::uint64_t flags) {
    os::Fd tree(check(open_tree(folder, source.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE),
                      "show {} in the sandbox", source));
    restrict(tree, flags, AT_RECURSIVE);
    return tree;
}

bool is_folder(const os::Fd& file) {
    struct stat status{};
    check(fstat(file.get(), &status), "inspect a mount");
    return S_ISDIR(status.st_mode);
}

void attach(const os::Fd& tree, const os::Fd& target, const std::string& path) {
    check(move_mount(tree.get(), "", target.get(), "", MOVE_MOUNT_F_EMPTY_PATH | MOVE_MOUNT_T_EMPTY_PATH), "mount {}",
          path);
}

// An empty tmpfs on top of "/". Absolute paths still lead into the host, until the pivot.
os::Fd make_blank_root() {
    const os::Fd tmpfs(check_permitted(fsopen("tmpfs", FSOPEN_CLOEXEC), "mount a tmpfs"));
    check_permitted(fsconfig(tmpfs.get(), FSCONFIG_SET_STRING, "mode", "755", 0), "mount a tmpfs");
    check_permitted(fsconfig(tmpfs.get(), FSCONFIG_CMD_CREATE, nullptr, nullptr, 0), "mount a tmpfs");
    os::Fd root(check_permitted(fsmount(tmpfs.get(), FSMOUNT_CLOEXEC, 0), "mount a tmpfs"));
    check_permitted(move_mount(root.get(), "", AT_FDCWD, "/", MOVE_MOUNT_F_EMPTY_PATH), "mount the sandbox's root");
    return root;
}

// Paths are resolved beneath the new root and through no link, since an image chooses its links.
class Builder {
  public:
    void add(const Mount& mount) const {
        for (const std::string_view supplied : supplied_folders) {
            if (os::is_within(mount.path, supplied) && !lies_in_scratch(mount)) {
                throw Fault("cannot show {} in the sandbox, which has a {} of its own; move it", mount.path, supplied);
            }
        }
        const std::string path = mount.path.substr(1);
        switch (mount.kind) {
            case Mount::Kind::bind:
                return bind(path, mount.source, never_written | MOUNT_ATTR_NODEV);
            case Mount::Kind::link:
                return link(path, mount.source);
            case Mount::Kind::file:
                return os::write_all(file(path).get(), mount.source, path);
            case Mount::Kind::hide:
                return hide(path);
            case Mount::Kind::work:
                folder(path);  // each run mounts its own there
        }
    }

    void add_standard_entries() const {
        for (const std::string_view path : {work_folder, given_folder, {"/tmp"}, {"/dev/shm"}}) {
            folder(std::string(path.substr(1)));
        }
        for (const std::string name : {"null", "zero", "full", "random", "urandom"}) {
            bind("dev/" + name, "/dev/" + name, never_written);
        }
        link("dev/fd", "/proc/self/fd");
        link("dev/stdin", "/proc/self/fd/0");
        link("dev/stdout", "/proc/self/fd/1");
        link("dev/stderr", "/proc/self/fd/2");
        // The kernel mounts a new /proc only where a whole one is mounted already. Each run covers this one.
        bind("proc", "/proc", MOUNT_ATTR_NOSUID);
    }

    void pivot() const {
        restrict(root_, never_written | MOUNT_ATTR_NODEV, 0);
        check(fchdir(root_.get()), "enter the sandbox's root");
        check_permitted(syscall(SYS_pivot_root, ".", "."), "switch to the sandbox's root");
        check_permitted(umount2(".", MNT_DETACH), "drop the host's root");
    }

  private:
    os::Fd folder(const std::string& path) const { return os::make_folders_beneath(root_.get(), path); }
    os::Fd file(const std::string& path) const { return os::create_beneath(root_.get(), path, 0644); }

    void bind(const std::string& path, const std::string& source, std::uint64_t flags) const {
        const os::Fd tree = copy_tree(AT_FDCWD, source, flags);
        attach(tree, is_folder(tree) ? folder(path) : file(path), path);
    }

    void link(const std::filesystem::path& path, const std::string& target) const {
        check(symlinkat(target.c_str(), folder(path.parent_path()).get(), path.filename().c_str()), "link /{}",
              path.string());
    }

    void hide(const std::string& path) const {
        const os::Fd target = os::open_beneath(root_.get(), path, O_PATH);
        if (!target && (errno == ENOENT || errno == EACCES)) return;
        check(target.get(), "hide /{}", path);
        const char* empty = is_folder(target) ? "dev/shm" : "dev/null";
        attach(copy_tree(root_.get(), empty, never_written | MOUNT_ATTR_NODEV), target, path);
    }

    os::Fd root_ = make_blank_root();
};

}  // namespace

bool lies_in_scratch(const Mount& mount) {
    const auto is_two_levels_below = [&mount](std::string_view folder) {
        return mount.path.starts_with(std::string(folder) + "/") &&
               mount.path.find('/', folder.size() + 1) != std::string::npos;
    };
    return is_two_levels_below(work_folder) || is_two_levels_below(tmp_folder);
}

void replace_root(const Root& root) {
    // systemd's RestrictSUIDSGID= takes this call away.
    if (!os::open_beneath(AT_FDCWD, ".", O_PATH) && errno == ENOSYS) check_permitted(-1, "use openat2");
    const Builder builder;
    builder.add_standard_entries();
    for (const Mount& mount : root) builder.add(mount);
    builder.pivot();
}

}  // namespace bunker::sandbox
