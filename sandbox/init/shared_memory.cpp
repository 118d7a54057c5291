#include "sandbox/init/shared_memory.hpp"

#include <algorithm>

#include "sandbox/kernel.hpp"

namespace bunker::sandbox {
namespace {

// A program chooses how long its list of mappings is, and must not keep the init reading.
constexpr std::size_t most_text = mib(1).count;
// A piece that is cut down between two looks hides its size. Honest programs have few.
constexpr std::size_t most_pieces = 16;

}  // namespace

Bytes SharedMemory::bound(const std::vector<Process>& processes, Bytes unexplained_faults, Bytes counted) {
    Bytes mapped_in;
    for (const Process& process : processes) mapped_in = std::max(mapped_in, process.shared_pages);
    ever_mapped_in_ |= mapped_in.count > 0;
    follow_host(mapped_in);

    const Bytes at_most = std::max(std::min(unexplained_faults, host_growth_ - counted), mapped_in);
    const bool grew = at_most >= measured_at_ + mib(1);
    if (grew || !extents_.empty()) {
        measured_at_ = std::max(measured_at_, at_most);
        measure_mappings(processes);
    }
    return std::min(at_most, mappings_.value_or(ever_mapped_in_ ? at_most : Bytes{}));
}

// Only rises are added, so that what others free meanwhile hides nothing.
void SharedMemory::follow_host(Bytes mapped_in) {
    const Bytes now = kib(labelled_number(read_kernel_file(proc_.get(), "meminfo").value_or(""), "Shmem:"));
    host_growth_ += host_last_ ? now - *host_last_ : mapped_in;
    host_last_ = now;
}

// Unmapping a part of a piece frees nothing, so each counts at the largest size that it was seen with.
void SharedMemory::measure_mappings(const std::vector<Process>& processes) {
    std::map<std::uint64_t, Bytes> earlier = std::exchange(extents_, {});
    mappings_.reset();
    std::map<std::uint64_t, Bytes> alive;
    std::size_t room = most_text;
    for (const Process& process : processes) {
        const std::string maps =
            read_kernel_file(proc_.get(), fmt::format("{}/maps", process.thread), room).value_or("");
        if (maps.size() > room) return;
        room -= maps.size();
        for (const std::string_view line : split(maps, '\n')) {
            if (!line.ends_with(" /dev/zero (deleted)")) continue;
            const auto fields = split(line, ' ');  // START-END MODE OFFSET DEVICE INODE PATH
            const std::string_view range = fields.at(0);
            const std::uint64_t length =
                leading_number(range.substr(range.find('-') + 1), 16) - leading_number(range, 16);
            const std::uint64_t inode = leading_number(fields.at(4));
            alive[inode] = std::max({alive[inode], earlier[inode], Bytes{leading_number(fields.at(2), 16) + length}});
        }
    }
    if (alive.size() > most_pieces) return;
    extents_ = std::move(alive);
    Bytes total;
    for (const auto& [inode, extent] : extents_) total += extent;
    mappings_ = total;
}

}  // namespace bunker::sandbox
