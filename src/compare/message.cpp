#include "compare/message.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compare/spaces.hpp"
#include "text/unicode.hpp"

namespace bunker::compare {
namespace {

// Bytes shown on each side. A Place holds more, which tells whether the text goes on and where characters end.
constexpr std::size_t shown = 40;
static_assert(shown + 4 <= Place::reach);

std::string excerpt(const Place& place, const Place& other, Quote quote) {
    const auto is_edge = [quote](char byte) { return quote == Quote::token ? is_space(byte) : byte == '\n'; };
    std::string_view before(std::find_if(place.before.rbegin(), place.before.rend(), is_edge).base(),
                            place.before.end());
    std::string_view after(place.after.begin(), std::ranges::find_if(place.after, is_edge));
    if (before.empty() && place.after.empty()) return "the end of the output";

    if (quote == Quote::line && other.after.empty() && place.after.starts_with('\n')) after = "\n";
    if (quote == Quote::line_text && after.size() < Place::reach) {
        while (!after.empty() && is_space(after.back())) after.remove_suffix(1);
    }
    // The difference may lie inside a character, so the halves are joined before they are cut.
    const std::string whole = std::string(before).append(after);
    const std::size_t start = before.size() < Place::reach ? 0 : text::head(whole, before.size() - shown).size();
    const std::size_t stop =
        after.size() < Place::reach ? whole.size() : text::head(whole, before.size() + shown).size();
    return fmt::format("{}{}{}", start > 0 ? "..." : "", text::quoted(whole.substr(start, stop - start)),
                       stop < whole.size() ? "..." : "");
}

}  // namespace

std::string difference_message(const Place& output, const Place& answer, Quote quote) {
    const std::string column = output.column > Place::reach ? fmt::format(", byte {}", output.column) : "";
    return fmt::format("line {}{}: expected {}, got {}", output.line, column, excerpt(answer, output, quote),
                       excerpt(output, answer, quote));
}

}  // namespace bunker::compare
