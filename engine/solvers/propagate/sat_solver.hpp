#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solvers/propagate/board.hpp"
#include "solvers/solution_counter.hpp"

namespace CaDiCaL {
class Solver;
}

namespace bitdoku::engine {

// A branch of the search: the candidate is, or is not, part of the solution.
struct Decision {
  Placement candidate;
  bool holds;
};

// Asks the SAT solver CaDiCaL whether a part of the search has a solution. What it learns serves
// all later questions about the puzzle. It knows only which cells differ.
class SatSolver {
 public:
  // Encodes the puzzle as it was when the board was reset.
  explicit SatSolver(const Board& board);
  ~SatSolver();

  enum class Answer : std::uint8_t { kFound, kNone, kUnknown };

  // Looks for a solution that agrees with the decisions, for up to `conflicts` dead ends.
  Answer find(std::span<const Decision> decisions, std::int64_t conflicts, Cells& solution,
              Budget& budget);

 private:
  int variable_of(int cell, int digit) const { return variables_[cell * side_ + digit - 1]; }
  int literal_of(Decision decision) const;
  void add_clause(std::span<const int> literals);
  void add_at_most_one(std::span<const int> literals);

  std::unique_ptr<CaDiCaL::Solver> solver_;
  int side_;
  std::vector<DigitSet> digits_;  // of each cell
  std::vector<int> variables_;    // for each digit of each cell; 0 for no candidate
  int variable_count_ = 0;
};

}  // namespace bitdoku::engine
