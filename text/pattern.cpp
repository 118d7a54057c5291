#include "text/pattern.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "os/error.hpp"

namespace bunker::text {

// Expands the innermost braces first.
std::vector<std::string> alternatives(const std::string& pattern) {
    // Stated in docs/limits.md.
    constexpr std::size_t most = 1000;
    constexpr std::size_t longest = 4096;
    if (pattern.size() > longest) throw BadRequest("a pattern is longer than {} bytes", longest);
    std::vector<std::string> open{pattern};
    std::vector<std::string> done;
    for (std::size_t steps = 0; !open.empty(); ++steps) {
        if (steps > most) throw BadRequest("the braces in \"{}\" take more than {} steps to expand", pattern, most);
        const std::string each = std::move(open.back());
        open.pop_back();
        const std::size_t end = each.find('}');
        const std::size_t start = end == std::string::npos ? end : each.rfind('{', end);
        if (start == std::string::npos) done.push_back(each);
        for (std::size_t from = start; from < end;) {
            const std::size_t to = each.find_first_of(",}", from + 1);
            open.push_back(each.substr(0, start) + each.substr(from + 1, to - from - 1) + each.substr(end + 1));
            from = to;
        }
    }
    return done;
}

bool matches_path(const std::string& alternative, const std::string& path) {
    return fnmatch(alternative.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR | FNM_NOESCAPE) == 0;
}

bool matches_any(const std::vector<std::string>& alternatives, const std::string& path) {
    return std::ranges::any_of(alternatives, [&path](const std::string& each) { return matches_path(each, path); });
}

}  // namespace bunker::text
