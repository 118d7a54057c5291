#include "hole/content.hpp"

#include <algorithm>
#include <array>

#include "os/error.hpp"
#include "os/file.hpp"
#include "text/saved.hpp"
#include "text/unicode.hpp"

namespace bunker::hole {

namespace {

// As old Macs did, and as spreadsheets on new ones still can. A CR at the end of `start` may be half of a CRLF.
bool ends_lines_with_returns(std::string_view start) {
    constexpr std::size_t sampled = 60000;
    const std::string_view sample = text::head(start, sampled);
    return sample.contains('\r') && !start.contains('\n') && !start.contains('\0') && text::count_characters(sample);
}

}  // namespace

void pour(const Content& content, const std::function<void(std::string_view)>& sink, Bytes most) {
    if (content.file.empty()) return sink(content.bytes);
    const os::Fd file = os::open_file(content.file);
    if (Bytes{std::filesystem::file_size(content.file)} > most) {
        throw BadRequest("{} is larger than the limit of {}", content.file.string(), text::show(most));
    }
    text::Cleaner cleaner;
    bool is_text = false;
    bool old_mac = false;
    std::array<char, 65536> buffer;
    for (bool first = true;; first = false) {
        const std::string_view piece(buffer.data(), os::read_some(file.get(), buffer, content.file.native()));
        if (content.saved_text && first) {
            text::refuse_utf16(piece, content.file.native());
            is_text = !piece.contains('\0');
            old_mac = ends_lines_with_returns(piece);
        }
        if (old_mac) std::replace(buffer.begin(), buffer.begin() + piece.size(), '\r', '\n');
        sink(is_text ? cleaner.clean(piece) : piece);
        if (piece.empty()) return;
    }
}

std::string read(const Content& content, Bytes most) {
    std::string bytes;
    pour(content, [&bytes](std::string_view piece) { bytes += piece; }, most);
    return bytes;
}

}  // namespace bunker::hole
