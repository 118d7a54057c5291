// From a job to its result on a worker: fetches what it names, checks it, and judges.
#pragma once

#include "queue/needs.hpp"
#include "queue/shelf.hpp"

namespace bunker::queue {

// Safe from many threads.
class Workshop {
  public:
    using OnCase = std::function<void(const judge::CaseResult&)>;

    // No program may see the `secrets`. Throws if this host cannot run a sandbox.
    Workshop(judge::Runner& runner, language::Words languages, Bytes cache_size, language::Secrets secrets);

    const Abilities& abilities() const { return abilities_; }
    // Throws BadRequest, Lacking or another Fault.
    judge::Result judge(const Job& job, const Shelf::Fetch& fetch, const OnCase& on_case, const std::stop_token& stop);

  private:
    struct Unpacked {
        Blob manifest;
        std::shared_ptr<judge::Jury> jury;
        std::vector<Blob> files;
    };

    Unpacked unpacked(const Blob& manifest, const Shelf::Fetch& fetch);
    Unpacked unpack(const Blob& blob, const Shelf::Fetch& fetch);

    judge::Runner& runner_;
    Abilities abilities_;
    Shelf shelf_;
    language::Secrets secrets_;
    std::mutex mutex_;
    std::list<Unpacked> kept_;  // the most recently used comes first
};

}  // namespace bunker::queue
