// A host that denies the sandbox its namespaces, and what to do about it.
#pragma once

#include <string>

#include "os/error.hpp"

namespace bunker::sandbox {

struct ForbiddenHost : Fault {
    // Works out the likely cause from the host's settings.
    explicit ForbiddenHost(const std::string& what_was_denied);

    std::string denied;
    std::string cure;

  private:
    ForbiddenHost(const std::string& what_was_denied, const std::string& its_cure);
};

}  // namespace bunker::sandbox
