// Docker's first manifest format, in which images pushed before 2016, such as php:5.4, still come.
#pragma once

#include <string>
#include <string_view>

#include "rootfs/manifest.hpp"

namespace bunker::registry {

bool is_schema1(std::string_view manifest);
// The manifest without its signatures, which is what its digest covers. They prove nothing, since a registry
// makes them anew with a key of its own, so they are not checked.
std::string schema1_payload(std::string_view manifest);
rootfs::Recipe read_schema1(std::string_view payload);

}  // namespace bunker::registry
