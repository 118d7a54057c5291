// Results as JSON, on one line. It is valid, and plain ASCII, whatever bytes a program printed.
#pragma once

#include "judge/result.hpp"

namespace bunker::report {

std::string to_json(const judge::Result& result);
std::string to_json(const judge::CaseResult& result);
// For `bunker run --report`.
std::string to_json(const sandbox::Outcome& outcome, const judge::Finding& finding, const judge::SandboxNote& sandbox);
std::string to_json(const language::Value& value);

}  // namespace bunker::report
