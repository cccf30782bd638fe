// How many sets of givens determine a solution. See docs/census.md.
#pragma once

#include <cstdint>
#include <vector>

#include "core/rules.hpp"

namespace bitdoku::engine {

struct PuzzleCount {
  std::uint64_t puzzles = 0;
  std::uint64_t minimal = 0;  // of them: no given can go

  friend bool operator==(const PuzzleCount&, const PuzzleCount&) = default;
};

PuzzleCount total_of(const std::vector<PuzzleCount>& counts);

constexpr bool can_count_puzzles(const Shape& shape) { return shape.side <= 4; }

// For each number of givens, from 0. They throw Error unless can_count_puzzles(), or if `solution`
// is not one.
std::vector<PuzzleCount> count_puzzles(const Shape& shape, const Cells& solution);
std::vector<PuzzleCount> count_puzzles_of_all_grids(const Shape& shape);

// With its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct PuzzleEstimates {
  std::vector<Estimate> by_givens;  // from 0
  Estimate total;
};

// Each sample reveals the cells in a random order, and finds how many it takes. Throws Error if
// `solution` is not one, or the side is above 9.
PuzzleEstimates estimate_puzzles(const Shape& shape, const Cells& solution, std::uint64_t samples,
                                 std::uint64_t seed);

}  // namespace bitdoku::engine
