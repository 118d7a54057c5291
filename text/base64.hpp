// Base64, for bytes that JSON cannot carry.
#pragma once

#include <string>
#include <string_view>

namespace bunker::text {

std::string to_base64(std::string_view bytes);
// Line breaks are ignored. Throws BadRequest.
std::string from_base64(std::string_view text);

}  // namespace bunker::text
