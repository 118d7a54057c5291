#include "language/sources.hpp"

#include "os/error.hpp"
#include "text/names.hpp"
#include "text/saved.hpp"

namespace bunker::language {

namespace fs = std::filesystem;

// Stated in docs/limits.md.
constexpr Bytes most_bytes = mib(64);
constexpr std::size_t most_files = 2000;

std::vector<NamedFile> read_sources(const fs::path& path, os::Links links) {
    std::error_code missing;
    if (!fs::exists(path, missing) && !missing) {
        throw BadRequest("there is no file {}{}", path.string(), text::near_file(path));
    }
    if (!fs::is_directory(path, missing)) {
        std::string content = os::read_file(path, most_bytes.count);
        text::refuse_utf16(content, path.native());
        return {{path.filename(), text::clean_source(std::move(content))}};
    }
    std::vector<NamedFile> files;
    Bytes total;
    for (const fs::path& relative : os::list_files_below(path, most_files, links)) {
        files.push_back({relative, text::clean_source(os::read_file(path / relative, most_bytes.count))});
        total += Bytes{files.back().content.size()};
        if (total > most_bytes) {
            throw BadRequest("{} holds more than the limit of {}", path.string(), text::show(most_bytes));
        }
    }
    return files;
}

bool names_clash(std::string_view left, std::string_view right) {
    if (left.size() > right.size()) std::swap(left, right);
    return right.starts_with(left) && (right.size() == left.size() || right[left.size()] == '/');
}

}  // namespace bunker::language
