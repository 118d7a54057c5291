#include "hole/content.hpp"

#include <array>

#include "os/error.hpp"
#include "os/file.hpp"
#include "text/saved.hpp"
#include "text/units.hpp"

namespace bunker::hole {

constexpr Bytes largest_file = mib(2048);

void pour(const Content& content, const std::function<void(std::string_view)>& sink) {
    if (content.file.empty()) return sink(content.bytes);
    const os::Fd file = os::open_file(content.file);
    if (Bytes{std::filesystem::file_size(content.file)} > largest_file) {
        throw BadRequest("{} is larger than the limit of {}", content.file.string(), text::show(largest_file));
    }
    text::Cleaner cleaner;
    std::array<char, 65536> buffer;
    for (bool first = true;; first = false) {
        const std::string_view piece(buffer.data(), os::read_some(file.get(), buffer, content.file.native()));
        if (content.saved_text) {
            if (first) text::refuse_utf16(piece, content.file.native());
            sink(cleaner.clean(piece));
        } else {
            sink(piece);
        }
        if (piece.empty()) return;
    }
}

std::string read(const Content& content) {
    std::string bytes;
    pour(content, [&bytes](std::string_view piece) { bytes += piece; });
    return bytes;
}

}  // namespace bunker::hole
