// Request in, Result out.
#pragma once

#include "judge/pipeline.hpp"

namespace bunker::judge {

// Throws a BadRequest. Any fault of bunker's, the host's or the hole's is the verdict JE.
Result judge(Runner& runner, const Request& request, const Progress& progress = {});

}  // namespace bunker::judge
