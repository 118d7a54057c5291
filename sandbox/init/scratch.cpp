#include "sandbox/init/scratch.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>

#include "os/file.hpp"
#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

constexpr std::size_t most_new_files = 8192;
// Scratch files count as memory. The cap lies above that limit, so that the limit is what a program runs into.
constexpr Bytes room_past_the_limit = mib(32);

void mount_tmpfs(const Plan& plan) {
    Bytes size = plan.limits.memory + room_past_the_limit;
    std::size_t inodes = most_new_files;
    for (const PackedFile& file : plan.files) {
        size += Bytes{file.size + getpagesize()};
        inodes += 1 + std::ranges::count(file.name, '/');
    }
    const std::string options = fmt::format("size={},nr_inodes={},mode=755", size.count, inodes);
    check_permitted(mount("scratch", "/tmp", "tmpfs", MS_NOSUID | MS_NODEV, options.c_str()), "mount scratch space");
}

void show_part(const char* part, const std::string& path) {
    check(mkdir(part, 0755), "make {}", path);
    check(mount(part, path.c_str(), nullptr, MS_BIND, nullptr), "mount {}", path);
}

void copy_files(const Plan& plan, const os::Fd& package, const os::Fd& work, const os::Fd& given) {
    for (const PackedFile& file : plan.files) {
        const os::Fd copy =
            os::create_beneath((file.given ? given : work).get(), file.name, file.executable ? 0755 : 0644);
        for (std::uint64_t left = file.size; left > 0;) {
            const auto count = check(sendfile(copy.get(), package.get(), nullptr, left), "copy in {}", file.name);
            if (count == 0) throw Fault("cannot copy in {}: it is cut short", file.name);
            left -= count;
        }
    }
}

}  // namespace

Bytes Scratch::used() const {
    struct statfs space{};
    check(fstatfs(work.get(), &space), "measure scratch space");
    return Bytes{(space.f_blocks - space.f_bfree) * space.f_bsize} - handed_in;
}

Scratch make_scratch(const Plan& plan, os::Fd package) {
    const std::string work(work_folder);
    const std::string given(given_folder);
    const bool any_given = std::ranges::any_of(plan.files, &PackedFile::given);
    mount_tmpfs(plan);
    show_part("/tmp/work", work);
    show_part("/tmp/shm", "/dev/shm");
    if (any_given) show_part("/tmp/given", given);
    show_part("/tmp/tmp", "/tmp");  // last: it covers the others

    Scratch scratch{.work = open_folder(AT_FDCWD, work)};
    copy_files(plan, package, scratch.work, open_folder(AT_FDCWD, given));
    if (any_given) {
        mount_attr read_only{.attr_set = MOUNT_ATTR_RDONLY};
        check(mount_setattr(AT_FDCWD, given.c_str(), 0, &read_only, sizeof read_only), "protect {}", given);
    }
    scratch.handed_in = scratch.used();
    return scratch;
}

}  // namespace bunker::sandbox
