// What counts as white space. The locale has no say in it.
#pragma once

namespace bunker::compare {

// Space, tab, LF, VT, FF and CR.
inline constexpr auto is_space = [](int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
inline constexpr auto is_space_in_line = [](int byte) { return byte != '\n' && is_space(byte); };
// PHP's trim() takes NUL and leaves FF.
inline constexpr auto is_trimmed = [](int byte) { return byte == '\0' || (byte != '\f' && is_space(byte)); };

}  // namespace bunker::compare
