// Shares a list of tasks among threads.
#pragma once

#include <functional>

namespace bunker::judge {

// How many cores this process may use.
unsigned usable_cores();
// How many cases each of these submissions, at least one, may run at once: jobs that no submission needs go to cases.
unsigned jobs_for_each(std::size_t submissions, unsigned jobs);

// Starts the tasks in order. After one throws no more are started, and the error is passed on.
void for_each_index(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task);

}  // namespace bunker::judge
