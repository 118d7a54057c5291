#include "rootfs/view.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "os/error.hpp"
#include "os/file.hpp"
#include "rootfs/host.hpp"

namespace bunker::rootfs {

namespace fs = std::filesystem;

namespace {

bool is_program(const struct stat& status) {
    return S_ISREG(status.st_mode) && (status.st_mode & 0111) != 0;
}

bool image_has(const Image& image, const fs::path& path) {
    const os::Fd tree(check(open(image.tree.c_str(), O_PATH | O_CLOEXEC), "open the image {}", image.name));
    open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_IN_ROOT};
    os::Fd file;
    do {  // a mount anywhere on the host can interrupt the walk through a link with ".."
        file = os::Fd(syscall(SYS_openat2, tree.get(), path.c_str(), &how, sizeof how));
    } while (!file && errno == EAGAIN);
    struct stat status{};
    return file && fstat(file.get(), &status) == 0 && is_program(status);
}

std::optional<fs::path> hosts_program(const View& view, const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) < 0 || !is_program(status) || !shows(view, path)) return std::nullopt;
    fs::path real = fs::canonical(path);
    return shows(view, real) ? std::optional(std::move(real)) : std::nullopt;
}

}  // namespace

View view_of(Image image, const std::vector<std::string>& taken) {
    View view{.label = image.name + "@" + image.digest, .environment = image.environment};
    if (image.name.ends_with(image.digest)) view.label = image.name;
    for (const fs::path& source : os::list_folder(image.tree)) {
        const std::string path = "/" + source.filename().string();
        if (std::ranges::find(taken, path) != taken.end()) continue;
        const fs::file_status status = fs::symlink_status(source);
        if (fs::is_symlink(status)) {
            view.entries.push_back({Entry::Kind::link, path, fs::read_symlink(source)});
        } else if (!fs::is_other(status)) {
            view.entries.push_back({Entry::Kind::bind, path, source});
        }
    }
    view.image = std::move(image);
    return view;
}

std::optional<ProgramPlace> find_program(const View& view, const std::string& program, const std::string& folders) {
    std::istringstream list(folders);
    for (std::string folder; std::getline(list, folder, ':');) {
        fs::path path = fs::path(folder) / program;
        if (view.image && image_has(*view.image, path)) return ProgramPlace{path, path};
        if (auto real = view.image ? std::nullopt : hosts_program(view, path)) return ProgramPlace{path, *real};
    }
    return std::nullopt;
}

}  // namespace bunker::rootfs
