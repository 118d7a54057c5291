#include "rootfs/budget.hpp"

#include "os/error.hpp"

namespace bunker::rootfs {

void Budget::spend(Bytes size) {
    if (size > caps_.size - size_) {
        throw BadRequest("the image unpacks to more than {}; --size-limit raises the limit", text::show(caps_.size));
    }
    size_ += size;
}

void Budget::spend_entry(std::size_t name_bytes) {
    constexpr std::uint64_t mean_name_bytes = 256;
    if (++entries_ > caps_.entries) {
        throw BadRequest("the image has more than {} entries; --entry-limit raises the limit", caps_.entries);
    }
    name_bytes_ += name_bytes;
    if (const Bytes most{caps_.entries * mean_name_bytes}; name_bytes_ > most.count) {
        throw BadRequest("the image's file names take more than {}; --entry-limit raises the limit", text::show(most));
    }
}

}  // namespace bunker::rootfs
