// The names that Moodle and Canvas give to the files of an assignment's download.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bunker::batch {

struct ExportName {
    std::string author;
    std::string id;
    bool late = false;
    std::string file;    // as the author named it; empty for a folder of Moodle's
    std::string upload;  // Canvas's number for the file, which grows with time
};

std::optional<ExportName> read_export_name(std::string_view name);

}  // namespace bunker::batch
