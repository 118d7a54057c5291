#include "os/main_program.hpp"

#include <fcntl.h>

#include "os/error.hpp"
#include "os/fd.hpp"

namespace bunker::os {
namespace {

std::string& main_path() {
    static std::string path = "/proc/self/exe";
    return path;
}

}  // namespace

const std::string& main_program() {
    return main_path();
}

void work_for(const std::filesystem::path& program) {
    constexpr int above_those_passed_on = 16;
    const Fd opened(check(open(program.c_str(), O_PATH | O_CLOEXEC), "open {}", program.string()));
    const int kept = check(fcntl(opened.get(), F_DUPFD_CLOEXEC, above_those_passed_on), "keep {}", program.string());
    main_path() = fmt::format("/proc/self/fd/{}", kept);
}

}  // namespace bunker::os
