// Causes of a syntax error that a parser's own words do not name, and that an editor hardly shows.
#pragma once

#include <string>
#include <string_view>

namespace bunker::config {

// "; ADVICE" for that line or the one before it, or nothing.
std::string unseen_cause(std::string_view content, std::size_t line);
bool is_indented_with_tabs(std::string_view content, std::size_t line);

}  // namespace bunker::config
