// Patterns for paths, in which * is any run of characters but a slash, and {a,b} is either.
#pragma once

#include <string>
#include <vector>

namespace bunker::text {

// The patterns without braces that this one stands for. Throws a BadRequest when it is past a limit.
std::vector<std::string> alternatives(const std::string& pattern);
// For one of those. It matches a path, or a folder above it.
bool matches_path(const std::string& alternative, const std::string& path);
bool matches_any(const std::vector<std::string>& alternatives, const std::string& path);

}  // namespace bunker::text
