#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/rules.hpp"
#include "solvers/propagate/board.hpp"
#include "solvers/propagate/rule_of_45.hpp"

namespace bitdoku::engine {

// Removes the candidates that Killer and Sandwich sums rule out. Its clues are the equations,
// then the sandwiches.
class SumFilter {
 public:
  void reset(const Rules& rules, const Layout& layout);
  bool is_empty() const { return cells_of_clue_.empty(); }

  // Settles the board under all its rules and these. The sums are known to have seen the trail up
  // to `since`. False on a contradiction.
  bool settle(Board& board, std::size_t since);

  // Of the last clue that settle() looked at; empty if none.
  std::span<const int> suspects() const { return suspects_; }

 private:
  void wake_clues_of(int cell);
  bool filter(Board& board, int clue) const;

  std::vector<Equation> equations_;
  std::vector<Sandwich> sandwiches_;
  std::vector<std::vector<int>> cells_of_clue_;
  std::vector<std::uint64_t> pending_;        // a bit for each clue to look at, lowest first
  std::vector<std::uint64_t> clues_of_cell_;  // as many words for each cell
  std::span<const int> suspects_;
};

}  // namespace bitdoku::engine
