#pragma once

#include <array>
#include <cstdint>

#include "analysis/geometry.hpp"
#include "core/candidate_set.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

// The givens of a puzzle with one solution, as they are taken away and put back.
//
// A given is needed if, without it, there is a rival: a solution with another digit in its cell.
class Givens {
 public:
  enum class Need : std::uint8_t { kRedundant, kNeeded, kUnknown };

  Givens(const Grid& puzzle, const Grid& solution);

  int count() const { return count_; }
  Grid puzzle() const;

  void remove(int cell);
  void restore(int cell);

  // These two are about a cell just removed from a puzzle that was unique with it. The first gives
  // what can be seen without a search; the solutions of the second are the rivals.
  Need need_without_search(int cell) const;
  CandidateSet rivals(int cell) const {
    CandidateSet root = candidates_;
    root.remove(cell, only_digit(solution_[cell]));
    return root;
  }

 private:
  bool can_swap_digits(int cell, int other_digit) const;

  CandidateSet candidates_;
  CellSet given_ = 0;
  std::array<CellSet, kSide> cells_of_{};     // [digit - 1], in the solution
  std::array<unsigned, kSide> units_with_{};  // [digit - 1], among the givens
  Grid solution_;
  int count_ = 0;
};

}  // namespace bitdoku::engine
