#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "rules/model.hpp"
#include "solvers/propagate/board.hpp"
#include "solvers/rule_of_45.hpp"
#include "solvers/solution_counter.hpp"

namespace bitdoku::engine {

// Removes the candidates that clues rule out. Its filters are the equations, then the propagators.
class ClueFilter {
 public:
  void prepare(const Layout& layout);
  bool is_empty() const { return cells_of_filter_.empty(); }

  // Settles the board under all its rules and these. The filters are known to have seen the trail
  // up to `since`. False on a contradiction, or once the budget is spent.
  bool settle(Board& board, std::size_t since, Budget& budget);

  // Of the last filter that settle() applied; empty if none.
  std::span<const int> suspects() const { return suspects_; }

 private:
  void wake_filters_of(int cell);
  bool apply(Board& board, int filter);

  std::vector<Equation> equations_;
  std::vector<Propagator> propagators_;
  std::vector<std::vector<int>> cells_of_filter_;
  std::vector<std::uint64_t> pending_;          // a bit for each filter to apply, lowest first
  std::vector<std::uint64_t> filters_of_cell_;  // as many words for each cell
  std::vector<DigitSet> candidates_;            // what a propagator works on
  std::span<const int> suspects_;
};

}  // namespace bitdoku::engine
