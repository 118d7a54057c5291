// Base64, for bytes that JSON cannot carry.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bunker::text {

std::string to_base64(std::string_view bytes);
// Takes the standard and the URL alphabet, with or without padding and line breaks. Nothing for other text.
std::optional<std::string> from_base64(std::string text);

}  // namespace bunker::text
