#include "analysis/rival_search.hpp"

namespace bitdoku::engine {

RivalSearch::RivalSearch(const SolverChoice& choice, double timeout_seconds)
    : goal_{.limit = 1, .wanted = Wanted::kCountOnly, .timeout_seconds = timeout_seconds} {
  if (choice.uses_kernel()) {
    kernel_ = make_kernel(choice.isa);
  } else {
    other_engine_ = std::make_unique<Solver>(choice);
  }
}

std::span<const Outcome> RivalSearch::run() {
  outcomes_.resize(roots_.size());
  if (kernel_) {
    kernel_->solve(roots_, goal_, outcomes_, {});
  } else {
    run_without_kernel();
  }
  roots_.clear();
  return outcomes_;
}

void RivalSearch::run_without_kernel() {
  Puzzle puzzle{.givens = Cells(kCells), .pencilmarks = std::vector<DigitSet>(kCells)};
  const Puzzle* const one = &puzzle;
  for (std::size_t root = 0; root < roots_.size(); ++root) {
    for (int cell = 0; cell < kCells; ++cell) {
      // As a given, a lone mark binds its peers from the start, even in the textbook engine.
      const unsigned digits = roots_[root].digits(cell);
      puzzle.pencilmarks[cell] = digits;
      puzzle.givens[cell] = std::has_single_bit(digits) ? std::bit_width(digits) : 0;
    }
    other_engine_->solve({&one, 1}, goal_, {&outcomes_[root], 1}, {});
  }
}

}  // namespace bitdoku::engine
