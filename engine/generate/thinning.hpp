// Takes givens away from unique puzzles for as long as they stay unique.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "analysis/givens.hpp"
#include "analysis/rival_search.hpp"
#include "analysis/symmetry.hpp"
#include "core/random.hpp"

namespace bitdoku::engine {

// One puzzle's progress. Its orbits are visited once each, in a random order, and one goes if the
// puzzle is unique without it. That defines the result whichever engine answers the questions.
class Thinning {
 public:
  // Each orbit must be wholly given or wholly blank. No orbit goes if that would leave under
  // `fewest` givens, and the work stops as soon as more than `most` are sure to stay.
  Thinning(const Grid& puzzle, const Grid& solution, std::span<const Orbit> orbits, Random& random,
           int fewest = 0, int most = kCells);

  const Givens& givens() const { return givens_; }
  bool timed_out() const { return timed_out_; }

  // Goes on until it has to ask `search` a question, or returns false when it is finished.
  bool ask(RivalSearch& search);
  void hear(const Outcome& rivals);

 private:
  void settle_cell(bool is_needed);

  // An orbit goes a cell at a time; if one of its cells is needed, the others come back.
  //
  //   order_   ... settled ... | gone  gone  next_ ... | ... to do ...
  //                              ^ orbit_                ^ orbit_end_[orbit_]
  Givens givens_;
  std::array<std::uint8_t, kCells> order_;
  std::array<std::uint8_t, kCells> orbit_end_;  // at each orbit's first place in order_
  int size_ = 0;
  int orbit_ = 0;
  int next_ = 0;
  int kept_ = 0;
  int fewest_;
  int most_;
  bool timed_out_ = false;
};

// Finishes them all, in rounds of one question from each.
void thin_together(std::span<Thinning> thinnings, RivalSearch& search);

}  // namespace bitdoku::engine
