// Parses JSON that a person wrote, and says where it is wrong.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace bunker::hole {

// Throws a BadRequest, also for deep nesting and for a key that an object has twice.
nlohmann::json parse_strictly(std::string_view text);

}  // namespace bunker::hole
