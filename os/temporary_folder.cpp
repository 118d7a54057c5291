#include "os/temporary_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/error.hpp"

namespace bunker::os {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view prefix = "bunker-unpacked-";

Fd open_folder(const fs::path& path) {
    return Fd(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

// An empty one may be so new that its owner has yet to lock it.
void remove_abandoned(const fs::path& parent) {
    std::error_code ignored;
    for (const fs::directory_entry& found : fs::directory_iterator(parent, ignored)) {
        const fs::path& entry = found.path();
        if (!entry.filename().native().starts_with(prefix)) continue;
        const Fd folder = open_folder(entry);
        struct stat status{};
        if (!folder || fstat(folder.get(), &status) < 0 || status.st_uid != geteuid()) continue;
        if (!fs::is_empty(entry, ignored) && flock(folder.get(), LOCK_EX | LOCK_NB) == 0)
            fs::remove_all(entry, ignored);
    }
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
    const fs::path parent = fs::absolute(fs::temp_directory_path());
    remove_abandoned(parent);
    std::string name = parent / fmt::format("{}XXXXXX", prefix);
    check(mkdtemp(name.data()) == nullptr ? -1 : 0, "make a folder in {}", parent.string());
    path_ = name;
    lock_ = open_folder(path_);
    check(flock(lock_.get(), LOCK_EX), "lock {}", name);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace bunker::os
