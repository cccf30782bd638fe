// Rates classic puzzles on the Sudoku Explainer scale. See docs/rating.md.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/grid.hpp"
#include "rating/scale.hpp"

namespace bitdoku::engine {

struct RatingLimits {
  int ceiling = kNoCeiling;    // give up once ER is known to be above this
  double timeout_seconds = 0;  // for one puzzle; 0 is none
  bool may_share = false;      // let oneTBB's idle threads help with the hardest puzzles
};

struct ErStep;
class Ladder;

// Holds a few megabytes once it has met a hard puzzle: make one for each thread, and reuse it.
//
// `solution` must be the puzzle's only one. A result is empty if a limit cut it short, and is
// otherwise the same whatever the limits.
class Rater {
 public:
  Rater();
  Rater(Rater&&) noexcept;
  Rater& operator=(Rater&&) noexcept;
  ~Rater();

  std::optional<ErRating> rate(const Grid& puzzle, const Grid& solution,
                               const RatingLimits& limits = {});

  // The same rating, and the steps that give it, with their chains.
  std::optional<ErRating> explain(const Grid& puzzle, const Grid& solution,
                                  std::vector<ErStep>& steps, const RatingLimits& limits = {});

 private:
  std::unique_ptr<Ladder> ladder_;
};

}  // namespace bitdoku::engine
