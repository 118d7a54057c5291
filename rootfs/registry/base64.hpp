// Base64, as logins and signed manifests use it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bunker::registry {

std::string to_base64(std::string_view bytes);
// Takes the standard and the URL alphabet, with or without padding.
std::optional<std::string> from_base64(std::string text);

}  // namespace bunker::registry
