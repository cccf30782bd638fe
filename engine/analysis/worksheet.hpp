#pragma once

#include <array>
#include <cstdint>

#include "analysis/geometry.hpp"
#include "core/candidate_set.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

// A digit in a cell.
struct Candidate {
  int cell = 0;
  int digit = 0;

  friend bool operator==(const Candidate&, const Candidate&) = default;
};

// A puzzle as a person works on it: the digits written in, and pencilmarks in the other cells.
class Worksheet {
 public:
  // Which digits are pencilled into a unit once or more, twice or more, and written in it.
  struct Tally {
    unsigned once = 0;
    unsigned twice = 0;
    unsigned written = 0;

    unsigned hidden_singles() const { return once & ~twice; }
    unsigned homeless() const { return CandidateSet::kAllDigits & ~(once | written); }
  };

  // The givens must not clash.
  explicit Worksheet(const Grid& puzzle);

  const Grid& digits() const { return digits_; }
  unsigned marks(int cell) const { return marks_[cell]; }  // none once the cell is filled
  bool allows(Candidate candidate) const {
    return (marks_[candidate.cell] & only_digit(candidate.digit)) != 0;
  }
  bool is_solved() const { return blanks_ == 0; }
  Tally tally(int unit) const;

  // Writes in a digit that the cell allows, and rubs it out of the cell's peers.
  void place(Candidate candidate);
  void remove(int cell, unsigned digits) { marks_[cell] &= ~digits; }

  // Each places singles until none is left. False on a contradiction: a cell with no mark, or (for
  // the second) a digit with no place in a unit.
  bool place_naked_singles();
  bool place_singles();

 private:
  Grid digits_;
  std::array<std::uint16_t, kCells> marks_{};
  std::array<std::uint16_t, kUnitCount> written_{};
  int blanks_ = 0;
};

}  // namespace bitdoku::engine
