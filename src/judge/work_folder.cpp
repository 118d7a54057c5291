#include "judge/work_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "os/error.hpp"
#include "os/file.hpp"

namespace bunker::judge {

std::optional<language::NamedFile> take_file(const os::Fd& work, const std::string& name, Bytes most) {
    const os::Fd file = os::open_beneath(work.get(), name, O_RDONLY | O_NONBLOCK);  // it may be a FIFO
    if (!file && (errno == EMFILE || errno == ENFILE || errno == ENOMEM)) check(-1, "open {}", name);
    struct stat status{};
    if (!file || fstat(file.get(), &status) < 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return language::NamedFile{name, os::read_all(file.get(), name, most.count), (status.st_mode & S_IXUSR) != 0};
}

}  // namespace bunker::judge
