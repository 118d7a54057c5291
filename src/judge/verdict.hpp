// From the way that a run ended to a verdict and its words.
#pragma once

#include "judge/result.hpp"

namespace bunker::judge {

// Accepted when the program ended cleanly.
Finding finding_of(const sandbox::Outcome& outcome, const sandbox::Limits& limits);

std::string signal_name(int signal);
Excerpt excerpt_of(std::string_view bytes, Bytes most);

}  // namespace bunker::judge
