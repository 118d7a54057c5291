// A hole, and all that is worked out for it once, however many submissions are judged.
#pragma once

#include "judge/helper.hpp"

namespace bunker::judge {

// The hole's own programs, compiled.
struct Panel {
    std::vector<Program> checkers;
    std::optional<Program> interactor;
    std::optional<Program> grader;
};

struct InferredLimit {
    Duration cpu;
    std::vector<std::string> warnings;
    std::map<std::string, Result> runs;  // of examples on the whole hole, by name, unless the limit was remembered
};

// Safe from many threads. The work is done when it is first asked for, and may throw a HelperFault.
class Jury {
  public:
    // A hole with a generator draws a seed, if it is given none.
    explicit Jury(hole::Hole hole, std::optional<std::uint64_t> seed = std::nullopt);
    // For a hole with the same programs and examples as `earlier`'s, which are then compiled and timed only once.
    Jury(hole::Hole hole, std::optional<std::uint64_t> seed, const Jury& earlier);
    bool shares_work_with(const Jury& other) const { return lasting_ == other.lasting_; }

    std::optional<std::uint64_t> seed() const { return seed_; }
    const hole::Hole& stated() const { return stated_; }
    // With what its generator adds.
    const hole::Hole& hole(Runner& runner);
    const Panel& panel(Runner& runner);
    // For a hole that states no time limit. `infer` is called until it has returned once.
    const InferredLimit& time_limit(const std::function<InferredLimit()>& infer) { return lasting_->limit.get(infer); }

  private:
    template <class Value>
    class Once {
      public:
        template <class Make>
        const Value& get(const Make& make) {
            const std::lock_guard lock(mutex_);
            if (fault_) std::rethrow_exception(fault_);
            try {
                return value_ ? *value_ : value_.emplace(make());
            } catch (const HelperFault&) {
                fault_ = std::current_exception();
                throw;
            }
        }

      private:
        std::mutex mutex_;
        std::optional<Value> value_;
        std::exception_ptr fault_;
    };

    // What depends on neither the seed nor the cases that it gives.
    struct Lasting {
        Once<Program> generator;
        Once<Panel> panel;
        Once<InferredLimit> limit;
    };

    hole::Hole stated_;
    std::optional<std::uint64_t> seed_;
    Once<hole::Hole> generated_;
    std::shared_ptr<Lasting> lasting_ = std::make_shared<Lasting>();
};

}  // namespace bunker::judge
