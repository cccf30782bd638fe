#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/rules.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::engine {

// The smallest solutions of a puzzle in ascending order, with any engine and in bounded memory.
//
// Solutions that fit a page are listed and sorted. If there are more, the smallest comes first, and
// the rest fall into parts by the cell where they first differ from it: the later that cell, the
// smaller the solutions. Each part is a puzzle, and is treated in the same way.
class AscendingSolutions {
 public:
  // `limit` may be kNoLimit. The timeout is for all pages together; 0 is none.
  AscendingSolutions(Puzzle puzzle, std::uint64_t limit, double timeout_seconds);

  // Replaces `page` with the next solutions. False, with an empty page, when there are no more.
  bool next(Solver& solver, std::vector<Cells>& page);

  // The pages so far are right, but there may be more solutions.
  bool timed_out() const { return timed_out_; }

 private:
  struct Split {
    Puzzle puzzle;
    Cells smallest;
    int cell;  // the parts that differ at this cell or later are done
  };

  std::optional<Puzzle> next_part();
  void list(Solver& solver, Puzzle part, std::vector<Cells>& page);
  template <class Search>
  Outcome timed(Goal goal, const Search& search);

  std::optional<Puzzle> whole_;  // until the first page
  std::vector<Split> splits_;
  std::uint64_t wanted_;
  double timeout_seconds_;
  double seconds_used_ = 0;
  bool timed_out_ = false;
};

}  // namespace bitdoku::engine
