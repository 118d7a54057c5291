// Infers a time limit from the example solutions that must keep within it.
#pragma once

#include "judge/request.hpp"

namespace bunker::judge {

// Done once for a jury, and remembered in the user's cache. `jobs` solutions run at one time.
const InferredLimit& inferred_time_limit(Runner& runner, const std::shared_ptr<Jury>& jury, unsigned jobs);

}  // namespace bunker::judge
