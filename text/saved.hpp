// Text as editors save it, made the same as a clean file: no byte-order mark, and LF for CRLF.
#pragma once

#include <string>
#include <string_view>

namespace bunker::text {

// Throws a BadRequest that names `file` when it starts with UTF-16's byte-order mark.
void refuse_utf16(std::string_view start, std::string_view file);

// Cleans a file piece by piece. An empty piece ends it.
class Cleaner {
  public:
    std::string clean(std::string_view piece);

  private:
    bool started_ = false;
    bool holds_return_ = false;
};

std::string clean_text(std::string_view whole);

// A Scratch project is one, and may happen to pass for text.
bool is_zip(std::string_view bytes);

// For source code, where golfers put raw bytes: line endings change only when the file is UTF-8 and all are CRLF.
std::string clean_source(std::string bytes);

std::string_view without_final_line_ending(std::string_view text);

}  // namespace bunker::text
