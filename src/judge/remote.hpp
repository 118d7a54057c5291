// Judging on another machine.
#pragma once

#include "judge/request.hpp"

namespace bunker::judge {

// Gets each case as it ends, in JSON.
using RemoteProgress = std::function<void(std::string_view)>;

// Like judge(), with the result in JSON. The runner is for what is done once for a hole. Safe from many threads.
using Remote = std::function<std::string(Runner&, const Request&, const RemoteProgress&)>;

}  // namespace bunker::judge
