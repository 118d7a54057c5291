// What an event remembers between runs: its seeds, and each entry as it was last judged.
#pragma once

#include "board/entries.hpp"

namespace bunker::board {

struct Ledger {
    std::vector<std::uint64_t> seeds;
    std::map<std::string, Entry> entries;  // by path
};

// Empty for a new event. Throws a BadRequest for one that is damaged, or from a later release.
Ledger read_ledger(const Event& event);
void write_ledger(const Event& event, const Ledger& ledger);

}  // namespace bunker::board
