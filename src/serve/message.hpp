// What can be told of a request's text at a glance, and the shapes of the replies.
#pragma once

#include <string>

#include "text/units.hpp"

namespace bunker::serve {

// Stated in docs/limits.md.
inline constexpr Bytes largest_message = mib(96);
inline constexpr std::size_t most_values = 2'000'000;
inline constexpr std::size_t longest_id = 1024;

// An id is kept as its JSON text, and is empty when there is no usable one.
struct Message {
    std::string text;
    std::string id;       // found even if the text is broken or cut off further on
    std::string cancels;  // the ID of {"cancel": ID}
    std::size_t values = 0;
};

// Builds no tree, so it needs no more memory than the longest string does.
Message read_message(std::string text);

// Each is one line of ASCII, with no line ending.
std::string result_reply(const std::string& id, std::string_view result);
std::string error_reply(const std::string& id, std::string_view code, std::string_view message);
std::string cancelled_reply(const std::string& id);
std::string case_event(const std::string& id, std::string_view its_case);

}  // namespace bunker::serve
