// The logins that `docker login` leaves in the `auths` of Docker's config file.
#pragma once

#include <string>
#include <string_view>

namespace bunker::registry {

struct Login {
    std::string basic;           // USER:PASSWORD in base64
    std::string identity_token;  // which some registries give out in place of a password
    std::string helper;          // the program that holds the login instead; bunker does not run it

    bool empty() const { return basic.empty() && identity_token.empty(); }
};

// From $DOCKER_CONFIG/config.json, or ~/.docker/config.json. Empty when there is none for `registry`.
Login find_login(std::string_view registry);
// The same from the file's text. `path` is for errors.
Login read_login(std::string_view config, const std::string& path, std::string_view registry);

}  // namespace bunker::registry
