// A case's input or answer: bytes in hand, or a file that is read when the case runs.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace bunker::hole {

struct Content {
    std::string bytes;
    std::filesystem::path file;
    bool saved_text = false;  // unless it holds a NUL, its byte-order mark and line endings are an editor's
};

// Each throws a BadRequest that names the file.
void pour(const Content& content, const std::function<void(std::string_view)>& sink);
std::string read(const Content& content);

}  // namespace bunker::hole
