#include "image_progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "text/unicode.hpp"

namespace bunker::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};
constexpr std::size_t bar_width = 20;

std::string describe(const registry::Progress& progress) {
    const std::string step = fmt::format("{} layer {} of {}", progress.unpacking ? "unpacking" : "downloading",
                                         progress.layer, progress.layers);
    if (!progress.total || progress.total->count == 0) {
        return fmt::format("{}, {}", text::show(progress.downloaded), step);
    }
    const std::string done(bar_width * progress.downloaded.count / progress.total->count, '#');
    return fmt::format("[{:<{}}] {} of {}, {}", done, bar_width, text::show(progress.downloaded),
                       text::show(*progress.total), step);
}

// A line that wraps could not be drawn over.
std::size_t usable_columns() {
    winsize window{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col - 1 : 79;
}

bool can_draw() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(can_draw()) {}

ProgressBar::~ProgressBar() {
    erase();
}

void ProgressBar::erase() const {
    if (on_terminal_ && layer_ > 0) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(const registry::Progress& progress) {
    const bool new_layer = std::exchange(layer_, progress.layer) != progress.layer;
    const auto now = std::chrono::steady_clock::now();
    if (!on_terminal_) {
        if (new_layer) note(fmt::format("downloading layer {} of {}", progress.layer, progress.layers));
    } else if (new_layer || progress.unpacking || now - drawn_ >= redraw_interval) {
        drawn_ = now;
        std::fputs(fmt::format("\r{:.{}}\033[K", describe(progress), usable_columns()).c_str(), stderr);
    }
}

void ProgressBar::note(const std::string& line) {
    erase();
    std::fputs((text::visible(line) + "\n").c_str(), stderr);
}

}  // namespace bunker::cli
