// As much of the judging as needs no toolchain of the submission's, and runs none of it.
#pragma once

#include "judge/request.hpp"

namespace bunker::judge {

struct Admission {
    Result result;
    bool is_open = false;  // otherwise the result is the one that judge() gives
};

// Throws a BadRequest.
Admission admit(Runner& runner, const Request& request);

}  // namespace bunker::judge
