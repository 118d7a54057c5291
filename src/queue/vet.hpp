// Checks of what came over the queue, for all that the judge expects a hole's reader to have made sure of.
#pragma once

#include "queue/wire.hpp"

namespace bunker::queue {

// Each throws a BadRequest.
void vet(const hole::Hole& hole);
void vet(const Submission& submission);
void vet(const Job& job);

}  // namespace bunker::queue
