// A case's input or answer: bytes in hand, or a file that is read when the case runs.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "text/units.hpp"

namespace bunker::hole {

struct Content {
    std::string bytes;
    std::filesystem::path file;
    bool saved_text = false;  // unless it holds a NUL, its byte-order mark and line endings are an editor's
};

// Stated in docs/limits.md.
inline constexpr Bytes largest_case_file = mib(2048);

// Each throws a BadRequest that names the file.
void pour(const Content& content, const std::function<void(std::string_view)>& sink, Bytes most = largest_case_file);
std::string read(const Content& content, Bytes most = largest_case_file);

}  // namespace bunker::hole
