#include "registry/login.hpp"

#include <cstdlib>

#include "os/error.hpp"
#include "os/file.hpp"
#include "os/places.hpp"
#include "rootfs/json.hpp"
#include "rootfs/manifest.hpp"
#include "rootfs/reference.hpp"
#include "text/base64.hpp"

namespace bunker::registry {
namespace {

// Older releases of Docker wrote a URL as the key, and all still do for Docker Hub: https://index.docker.io/v1/.
std::string registry_of_key(std::string_view key) {
    if (const std::size_t scheme = key.find("://"); scheme != std::string_view::npos) key.remove_prefix(scheme + 3);
    return rootfs::canonical_registry(key.substr(0, key.find('/')));
}

Login read_entry(const rootfs::Json& entry, const std::string& path, const std::string& key) {
    Login login{.identity_token = entry["identitytoken"].text()};
    if (const std::string encoded = entry["auth"].text(); !encoded.empty()) {
        const std::optional<std::string> pair = text::from_base64(encoded);
        if (!pair || !pair->contains(':')) {
            throw BadRequest("{}: the auth for {} is not USER:PASSWORD in base64", path, key);
        }
        login.basic = text::to_base64(*pair);
    } else if (const std::string user = entry["username"].text(); !user.empty()) {
        login.basic = text::to_base64(user + ":" + entry["password"].text());
    }
    return login;
}

}  // namespace

Login read_login(std::string_view config, const std::string& path, std::string_view registry) {
    if (config.find_first_not_of(" \t\r\n") == std::string_view::npos) return {};
    const rootfs::Json document(config, path);
    Login login;
    for (const std::string& key : document["auths"].keys()) {
        if (registry_of_key(key) != registry || !(login.empty() || key == registry)) continue;
        if (Login found = read_entry(document["auths"][key], path, key); !found.empty()) login = std::move(found);
    }
    login.helper = document["credsStore"].text();
    for (const std::string& key : document["credHelpers"].keys()) {
        if (registry_of_key(key) == registry) login.helper = document["credHelpers"][key].text();
    }
    return login;
}

Login find_login(std::string_view registry) {
    std::filesystem::path path;
    if (const char* folder = std::getenv("DOCKER_CONFIG"); folder != nullptr && *folder != '\0') {
        path = std::filesystem::path(folder) / "config.json";
    } else if (const auto home = os::home_folder()) {
        path = *home / ".docker/config.json";
    }
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) return {};
    return read_login(os::read_file(path, rootfs::largest_document.count), path, registry);
}

}  // namespace bunker::registry
