#include "text/base64.hpp"

#include <openssl/evp.h>

#include <algorithm>

namespace bunker::text {
namespace {

// `room` is at least what `convert` can write.
std::optional<std::string> converted(std::string_view input, std::size_t room, decltype(&EVP_EncodeBlock) convert) {
    std::string output(room, '\0');
    const int length = convert(reinterpret_cast<unsigned char*>(output.data()),
                               reinterpret_cast<const unsigned char*>(input.data()), static_cast<int>(input.size()));
    if (length < 0) return std::nullopt;
    output.resize(length);
    return output;
}

}  // namespace

std::string to_base64(std::string_view bytes) {
    return converted(bytes, 2 * bytes.size() + 4, EVP_EncodeBlock).value_or("");
}

std::optional<std::string> from_base64(std::string text) {
    std::ranges::replace(text, '-', '+');
    std::ranges::replace(text, '_', '/');
    std::erase_if(text, [](char c) { return c == ' ' || c == '\r' || c == '\n'; });
    text.erase(text.find_last_not_of('=') + 1);
    if (text.contains('=') || text.size() % 4 == 1) return std::nullopt;
    const std::size_t length = text.size() * 3 / 4;
    text.append((4 - text.size() % 4) % 4, '=');
    std::optional<std::string> bytes = converted(text, text.size(), EVP_DecodeBlock);
    if (bytes) bytes->resize(length);  // OpenSSL decodes the padding to zeros
    return bytes;
}

}  // namespace bunker::text
