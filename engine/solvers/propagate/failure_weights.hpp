#pragma once

#include <algorithm>
#include <vector>

#include "solvers/propagate/board.hpp"

namespace bitdoku::engine {

// How often and how lately each cell had a part in a dead end. Guessing there first finds the
// contradictions high in the tree, where they are cheap.
class FailureWeights {
 public:
  void reset(int cells) {
    of_cell_.assign(cells, 1);
    step_ = 1;
  }

  void add(int cell, float share) { of_cell_[cell] += share * step_; }

  // Rather than shrink all old weights, makes new failures weigh more.
  void fade() {
    step_ *= kGrowth;
    if (step_ < kLargestStep) return;
    for (float& weight : of_cell_) weight = std::max(weight / step_, 1 / kLargestStep);
    step_ = 1;
  }

  // The open cell with the most weight for the fewest candidates.
  int most_urgent(const Board& board) const {
    int best = 0;
    float best_urgency = 0;
    for (const int cell : board.open_cells()) {
      const int alternatives = size_of(board.digits(cell)) - 1;
      const float urgency = of_cell_[cell] / static_cast<float>(alternatives * alternatives);
      if (urgency <= best_urgency) continue;
      best = cell;
      best_urgency = urgency;
    }
    return best;
  }

 private:
  static constexpr float kGrowth = 1.005F;
  static constexpr float kLargestStep = 1e20F;

  std::vector<float> of_cell_;
  float step_ = 1;
};

}  // namespace bitdoku::engine
