// Carries out one step that is no group.
#pragma once

#include "judge/runner.hpp"
#include "task/folder.hpp"
#include "task/task.hpp"

namespace bunker::task {

struct Workplace {
    const Task& task;
    judge::Runner& runner;
    Folder& folder;
    std::stop_token cancel;
};

// Notes what happened in `report`, and says whether it succeeded. An exception ends the whole task.
bool act(const Workplace& place, const Step& step, StepReport& report);

}  // namespace bunker::task
