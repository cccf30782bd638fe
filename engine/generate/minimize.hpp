#pragma once

#include <cstdint>
#include <span>

#include "analysis/rival_search.hpp"
#include "core/grid.hpp"
#include "core/verdict.hpp"

namespace bitdoku::engine {

// Replaces each puzzle whose status is kUnique with a minimal one that has some of its givens, or
// else, if a search times out, sets its status to kUndecided. Which givens stay depends only on the
// seed and on the puzzle's number, counted from `first_number`.
void minimize(std::span<Grid> puzzles, std::span<const Grid> solutions, std::span<Status> statuses,
              std::uint64_t seed, std::uint64_t first_number, RivalSearch& search);

}  // namespace bitdoku::engine
