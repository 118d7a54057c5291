// Unpacks a zip that a stranger may have made.
#pragma once

#include <filesystem>

#include "text/units.hpp"

namespace bunker::archive {

// What may still be unpacked. Zips within zips share one.
struct Allowance {
    Bytes bytes = mib(4096);
    std::size_t entries = 400'000;
};

// Writes nothing outside `folder`, and leaves no link there that leads outside it.
// Throws a BadRequest that names the zip as `name`, and the entry.
void unzip(const std::filesystem::path& zip, const std::string& name, const std::filesystem::path& folder,
           Allowance& allowance);

}  // namespace bunker::archive
