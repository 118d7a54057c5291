// Splits a command line by the quoting rules of the POSIX shell, and expands nothing.
#pragma once

#include <string>
#include <vector>

namespace bunker::task {

// Throws a BadRequest for a quote that is not closed.
std::vector<std::string> split_words(std::string_view line);

}  // namespace bunker::task
