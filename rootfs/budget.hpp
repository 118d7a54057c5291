// The caps on what one image may unpack to, and what has been spent of them.
#pragma once

#include <cstdint>

#include "text/units.hpp"

namespace bunker::rootfs {

// Both count all layers together, with what a later layer deletes.
struct Caps {
    Bytes size = mib(16 << 10);
    std::uint64_t entries = 1'000'000;
};

// Each call throws a BadRequest that names the cap and the option that raises it.
class Budget {
  public:
    explicit Budget(Caps caps) : caps_(caps) {}

    void spend(Bytes size);
    // An entry's name and link target stay in memory until the last layer is read.
    void spend_entry(std::size_t name_bytes);

  private:
    Caps caps_;
    Bytes size_;
    std::uint64_t entries_ = 0;
    std::uint64_t name_bytes_ = 0;
};

}  // namespace bunker::rootfs
