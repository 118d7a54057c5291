// Judges every author of a roster, many at a time, on the same cases.
#pragma once

#include "batch/results.hpp"
#include "judge/request.hpp"

namespace bunker::batch {

// Judges one submission, here or elsewhere, and gives the result as report::to_json does. Called from many threads.
// If it throws, that submission's verdict is JE.
using JudgeOne = std::function<std::string(const judge::Request&)>;

struct Job {
    judge::Request base;  // all but the submission. Its `jobs` is the number of submissions at one time
    JudgeOne judge_one;
    const Clues& clues;
    const Tree& tree;
    // No two calls of these are at the same time. The first comes as each is done, the second in the roster's order.
    std::function<void(bool was_saved)> on_done;
    std::function<void(const Row&)> on_row;
};

// Fills in `results.saved`, with results from the state where it has them. False if the request was cancelled first.
bool judge_all(const Job& job, Results& results);

}  // namespace bunker::batch
