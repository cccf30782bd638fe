// Brings a search to where it starts.
#pragma once

#include "operations/mining/request.hpp"
#include "operations/mining/seed_queue.hpp"

namespace bitdoku::ops {

// Queues one seed of each class of the inputs, and starts the first round.
Summary read_seeds(const VicinityRequest& request, const Context& context, SearchState& state);

// Takes up the finds in the output file, moves on to the seed that gave the last of them, and cuts
// off a line that was left half written. Returns whether the file holds anything. Throws Error, and
// leaves the file alone, if this search did not write it.
bool recover_finds(const VicinityRequest& request, const Context& context, SearchState& state);

}  // namespace bitdoku::ops
