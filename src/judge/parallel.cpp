#include "judge/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "os/error.hpp"

namespace bunker::judge {

unsigned usable_cores() {
    cpu_set_t cores;
    check(sched_getaffinity(0, sizeof cores, &cores), "count the cores");
    return CPU_COUNT(&cores);
}

unsigned jobs_for_each(std::size_t submissions, unsigned jobs) {
    return static_cast<unsigned>(std::max<std::size_t>(1, jobs / submissions));
}

void for_each_index(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) task(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min<std::size_t>(jobs, count))
        others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others) other.get();
}

}  // namespace bunker::judge
