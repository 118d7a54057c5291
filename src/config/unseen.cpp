#include "config/unseen.hpp"

#include <algorithm>
#include <array>

#include "text/unicode.hpp"

namespace bunker::config {
namespace {

std::string_view line_at(std::string_view content, std::size_t line) {
    for (; line > 1 && !content.empty(); --line) {
        content.remove_prefix(std::min(content.find('\n'), content.size() - 1) + 1);
    }
    return content.substr(0, content.find('\n'));
}

}  // namespace

std::string unseen_cause(std::string_view content, std::size_t line) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> causes{{
        {"```", "; remove the fence of backticks"},
        {"\u00A0", "; use plain spaces, and not no-break ones"},
        {"\u200B", "; remove the zero-width space"},
        {text::byte_order_mark, "; remove the byte-order mark from the line"},
        {"“", "; use straight quotes, and not curly ones"},
        {"”", "; use straight quotes, and not curly ones"},
        {"‘", "; use straight quotes, and not curly ones"},
    }};
    for (const std::string_view near : {line_at(content, line), line_at(content, line - 1)}) {
        if (!text::count_characters(near)) return "; save the file as UTF-8";
        for (const auto& [mark, advice] : causes) {
            if (near.contains(mark)) return std::string(advice);
        }
    }
    return "";
}

bool is_indented_with_tabs(std::string_view content, std::size_t line) {
    const std::string_view text = line_at(content, line);
    return text.substr(0, text.find_first_not_of(" \t")).contains('\t');
}

}  // namespace bunker::config
