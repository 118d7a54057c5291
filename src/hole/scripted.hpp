// The profile of a helper that has its own `build` and `run` scripts.
#pragma once

#include "language/profile.hpp"

namespace bunker::hole {

language::Profile scripted_profile();

}  // namespace bunker::hole
