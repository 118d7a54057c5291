// A verification, for people and as JSON.
#pragma once

#include "report/terminal.hpp"
#include "verify/verify.hpp"

namespace bunker::verify {

std::string solution_line(const report::Terminal& terminal, const Solution& solution);
// What follows those lines.
std::string summary(const Verification& verification);

// Each is one line. The second is for a hole that could not be verified.
std::string to_json(const Verification& verification);
std::string error_json(const std::string& hole, const std::string& message);

}  // namespace bunker::verify
