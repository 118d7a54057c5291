#include "text/base64.hpp"

#include <openssl/evp.h>

#include <algorithm>

#include "os/error.hpp"

namespace bunker::text {

std::string to_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                                reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size())));
    return text;
}

std::string from_base64(std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char c) { return c == '\n' || c == '\r'; });
    const std::size_t padding = letters.size() - (letters.find_last_not_of('=') + 1);
    std::string bytes(letters.size(), '\0');
    const int size =
        EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(letters.data()), static_cast<int>(letters.size()));
    if (size < 0 || padding > 2 || letters.find('=') < letters.size() - padding) throw BadRequest("it is not base64");
    bytes.resize(size - padding);  // OpenSSL decodes the padding too
    return bytes;
}

}  // namespace bunker::text
