#include "sandbox/init/watchdog_memory.hpp"

#include <linux/kcmp.h>
#include <sys/shm.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

// Between vfork and exec, a child shows all of its parent's memory as its own.
bool same_memory(const Process& one, const Process& other) {
    return syscall(SYS_kcmp, one.thread, other.thread, KCMP_VM, 0, 0) == 0;
}

}  // namespace

void MemoryGauge::sample(const std::vector<Process>& processes, Bytes faulted) {
    Bytes summed;
    Bytes largest;
    Bytes seen_shared;
    for (const Process& process : processes) {
        summed += process.own_pages + process.page_tables;
        largest = std::max(largest, process.own_pages + process.page_tables);
        seen_shared = std::max(seen_shared, process.shared_pages);
        most_mapped_ = std::max(most_mapped_, process.file_pages + process.shared_pages);
    }

    Bytes rest = outside_processes();
    // Shared pages stay in memory when no process maps them in, and the kernel does not say how many there are.
    // There are no more than the mappings' size, and no more than were faulted in.
    if (largest <= limit_ && (seen_shared.count > 0 || rest + faulted > limit_)) {
        rest += std::min(shared_mappings(processes), std::max(faulted - largest, seen_shared));
    }
    peak_ = std::max(peak_, rest + largest);

    // The sum counts a page once for each process that has shared it since a fork. The exact figure is slow to get,
    // so it is got when the verdict depends on it, or when the sum has grown by a quarter.
    const Bytes rough = rest + summed;
    if (rough <= peak_ || peak_ > limit_) return;
    if (rough <= limit_ && rough.count < last_refined_.count + last_refined_.count / 4) return;
    last_refined_ = rough;
    Bytes exact = proportional(processes);
    // The shares grow while processes exit, which can make one reading too high.
    if (rest + exact > peak_) exact = std::min(exact, proportional(processes));
    peak_ = std::max(peak_, rest + exact);
}

void MemoryGauge::finish(const Reaped& reaped) {
    peak_ = std::max({peak_, outside_processes(), std::min(reaped.largest - most_mapped_, reaped.effort.faulted)});
}

// Scratch files and System V shared memory.
Bytes MemoryGauge::outside_processes() const {
    shm_info segments{};
    shmctl(0, SHM_INFO, reinterpret_cast<shmid_ds*>(&segments));  // fails only where there can be none
    return scratch_.used() + Bytes{(segments.shm_rss + segments.shm_swp) * getpagesize()};
}

// Unmapping a part of such memory frees nothing, so each piece counts at the largest size that it was seen with.
Bytes MemoryGauge::shared_mappings(const std::vector<Process>& processes) {
    std::map<std::uint64_t, Bytes> alive;
    for (const Process& process : processes) {
        const std::string maps = read_kernel_file(proc_.get(), fmt::format("{}/maps", process.thread)).value_or("");
        for (const std::string_view line : split(maps, '\n')) {
            if (!line.ends_with(" /dev/zero (deleted)")) continue;
            const auto fields = split(line, ' ');  // START-END MODE OFFSET DEVICE INODE PATH
            const std::string_view range = fields.at(0);
            const std::uint64_t length =
                leading_number(range.substr(range.find('-') + 1), 16) - leading_number(range, 16);
            const std::uint64_t inode = leading_number(fields.at(4));
            alive[inode] = std::max({alive[inode], extents_[inode], Bytes{leading_number(fields.at(2), 16) + length}});
        }
    }
    extents_ = std::move(alive);
    Bytes total;
    for (const auto& [inode, extent] : extents_) total += extent;
    return total;
}

Bytes MemoryGauge::proportional(const std::vector<Process>& processes) const {
    Bytes total;
    for (auto process = processes.begin(); process != processes.end(); ++process) {
        if (std::any_of(processes.begin(), process,
                        [&](const Process& other) { return same_memory(other, *process); })) {
            continue;
        }
        const auto text = read_kernel_file(proc_.get(), fmt::format("{}/smaps_rollup", process->thread));
        if (text) {
            total +=
                kib(labelled_number(*text, "Pss_Anon:") + labelled_number(*text, "SwapPss:")) + process->page_tables;
        } else if (errno == EACCES) {  // it runs a file that it may not read
            total += process->own_pages + process->page_tables;
        }
    }
    return total;
}

}  // namespace bunker::sandbox
