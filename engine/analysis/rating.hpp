// How hard a puzzle is for a person. See docs/analysis.md.
#pragma once

#include "analysis/techniques.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

struct Rating {
  Technique technique = Technique::kNone;  // the hardest that the puzzle needs
  int depth = 0;                           // of its trials; 0 unless the technique is kTrial

  // 0 for a full grid, 1 to 13 for the techniques in order, then 14 for depth 1, 15 for 2, ...
  constexpr int level() const { return static_cast<int>(technique) + (depth > 0 ? depth - 1 : 0); }

  friend bool operator==(const Rating&, const Rating&) = default;
};

// No known puzzle needs deeper trials.
inline constexpr int kHardestLevel = Rating{Technique::kTrial, 3}.level();

// `solution` must be the puzzle's only one. Every isomorph of a puzzle gets the same rating.
Rating rate(const Grid& puzzle, const Grid& solution);

}  // namespace bitdoku::engine
