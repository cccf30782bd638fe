#pragma once

#include <cstddef>

#include "solvers/propagate/board.hpp"

namespace bitdoku::engine {

// Removes each candidate that fits no way of giving every cell of a unit a digit of its own
// (Régin's filter), which covers naked and hidden subsets of all sizes. It looks at the units of
// the cells on the trail from `since` on, or at all units if that is 0. The board must be settled
// before and after. False on a contradiction.
bool filter_by_matching(Board& board, std::size_t since);

}  // namespace bitdoku::engine
