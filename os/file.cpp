#include "os/file.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "os/error.hpp"

namespace bunker::os {

namespace fs = std::filesystem;

namespace {

constexpr int deepest_folder = 24;

struct Walk {
    fs::path top;
    std::size_t most;
    Links links;
    std::size_t seen = 0;
    std::vector<fs::path> files;

    void enter(const fs::path& relative, int depth) {
        if (depth > deepest_folder) {
            throw BadRequest("{} has folders nested more than {} deep, or a loop of links", top.string(),
                             deepest_folder);
        }
        for (const fs::path& entry : list_folder(top / relative)) {
            if (++seen > most) throw BadRequest("{} holds more than the limit of {} files", top.string(), most);
            if (is_clutter(entry.filename())) continue;
            std::error_code broken;
            const fs::file_status status =
                links == Links::follow ? fs::status(entry, broken) : fs::symlink_status(entry, broken);
            if (fs::is_directory(status)) enter(relative / entry.filename(), depth + 1);
            // A broken link is listed, so that whoever needs the file hears of it.
            if (fs::is_regular_file(status) || broken) files.push_back(relative / entry.filename());
        }
    }
};

}  // namespace

Fd open_file(const fs::path& path) {
    Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
    if (!file) fail_to_read(path.native(), errno);
    struct stat status{};
    if (fstat(file.get(), &status) == 0 && S_ISDIR(status.st_mode)) {
        throw BadRequest("cannot read {}: it is a folder", path.string());
    }
    return file;
}

std::string read_file(const fs::path& path, std::uint64_t most_bytes) {
    const Fd file = open_file(path);
    struct stat status{};
    check(fstat(file.get(), &status), "read {}", path.string());
    if (std::cmp_less_equal(status.st_size, most_bytes)) {  // a pipe states no size, and a file may grow
        std::string bytes = read_all(file.get(), path.native(), most_bytes);
        if (bytes.size() <= most_bytes) return bytes;
    }
    throw BadRequest("{} is larger than the limit of {} MiB", path.string(), most_bytes >> 20);
}

std::vector<fs::path> list_folder(const fs::path& folder) {
    std::error_code error;
    const fs::directory_iterator first(folder, error);
    if (error) fail_to_read(folder.native(), error.value());
    std::vector<fs::path> entries(first, fs::directory_iterator());
    std::ranges::sort(entries, {}, &fs::path::native);
    return entries;
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string stamp_of(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) < 0) return "";
    return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

bool has_settled(const fs::path& path) {
    constexpr std::time_t coarsest_seconds = 2;
    struct stat status{};
    return stat(path.c_str(), &status) == 0 && status.st_ctim.tv_sec + coarsest_seconds < std::time(nullptr);
}

bool is_clutter(const std::string& name) {
    return name.starts_with('.') || name.ends_with('~') || (name.starts_with('#') && name.ends_with('#')) ||
           name == "__MACOSX" || name == "__pycache__";
}

std::vector<fs::path> list_files_below(const fs::path& folder, std::size_t most, Links links) {
    Walk walk{.top = folder, .most = most, .links = links};
    walk.enter({}, 0);
    return std::move(walk.files);
}

Fd open_beneath(int folder, const std::string& path, int flags, unsigned mode) {
    open_how how{.flags = static_cast<unsigned>(flags | O_CLOEXEC),
                 .mode = mode,
                 .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
    return Fd(syscall(SYS_openat2, folder, path.c_str(), &how, sizeof how));
}

Fd make_folders_beneath(int folder, const fs::path& path) {
    if (path.empty()) return Fd(check(open_beneath(folder, ".", O_PATH).release(), "open a folder"));
    Fd current;
    for (const fs::path& part : path) {
        const int above = current ? current.get() : folder;
        if (part.is_relative()) mkdirat(above, part.c_str(), 0755);
        current = open_beneath(above, part, O_PATH | O_DIRECTORY);
        check(current.get(), "make the folder {}", path.string());
    }
    return current;
}

Fd create_beneath(int folder, const fs::path& path, unsigned mode) {
    const Fd parent = path.has_parent_path() ? make_folders_beneath(folder, path.parent_path()) : Fd();
    return Fd(check(
        open_beneath(parent ? parent.get() : folder, path.filename(), O_WRONLY | O_CREAT | O_EXCL, mode).release(),
        "create {}", path.string()));
}

}  // namespace bunker::os
