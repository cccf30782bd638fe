#pragma once

#include "operations/mining/request.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::ops {

// Rows: puzzle, solution, clues, round, for each new class of unique puzzles near the inputs. They
// reach the output as they are found. Figures: `seeds` searched, and `stopped_early`.
Summary vicinity(const VicinityRequest& request, const Context& context);

}  // namespace bitdoku::ops
