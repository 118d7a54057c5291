// Works out why a host denies the sandbox its namespaces.
#pragma once

#include <string>

namespace bunker::sandbox {

// The likely cause and its cure, in full sentences.
std::string explain_refusal();

}  // namespace bunker::sandbox
