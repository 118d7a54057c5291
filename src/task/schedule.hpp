// Runs a task's steps, each as soon as the one that it follows has ended.
#pragma once

#include "judge/runner.hpp"
#include "task/task.hpp"

namespace bunker::task {

// A report for each step. At most `jobs` actions run at one time. The first exception stops them all, and is passed on.
std::vector<StepReport> run_task(judge::Runner& runner, const Task& task, unsigned jobs);

}  // namespace bunker::task
