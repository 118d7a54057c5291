// Keeps what was worked out for a hole from one request to the next, for as long as the hole stays the same.
#pragma once

#include <list>

#include "judge/request.hpp"

namespace bunker::serve {

// Safe from many threads.
class Juries {
  public:
    using Seed = std::optional<std::uint64_t>;

    // For a hole on disk. `identity` tells apart all that `load` may give while no file changes. With
    // `other_checker` it reads one that is no part of the hole.
    std::shared_ptr<judge::Jury> for_stored(const std::string& identity, Seed seed, bool other_checker,
                                            const std::function<hole::Hole()>& load);
    // For a hole whose cases came with the request. Only its compiled checker is kept.
    std::shared_ptr<judge::Jury> for_inline(hole::Hole hole, Seed seed);
    // A jury remembers a fault, which may have been a passing one.
    void forget(const judge::Jury& faulty);

  private:
    struct Kept {
        std::string identity;
        std::string state;
        std::shared_ptr<judge::Jury> jury;
    };

    std::optional<Kept> recall(const std::string& identity);
    void keep(Kept kept);
    std::shared_ptr<judge::Jury> reuse(Kept kept, Seed seed);

    std::mutex mutex_;
    std::list<Kept> kept_;  // the most recently used comes first
};

}  // namespace bunker::serve
