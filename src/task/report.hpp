// Seele's reports, each as one line of JSON.
#pragma once

#include "task/task.hpp"

namespace bunker::task {

std::string random_id();

std::string completed_report(const std::string& id, const Task& task, const std::vector<StepReport>& reports);
// There is no id when the file could not be parsed.
std::string error_report(const std::optional<std::string>& id, std::string_view error);

}  // namespace bunker::task
