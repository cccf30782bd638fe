// Cuts the vicinity of a puzzle into pieces of work that come in a fixed order.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/geometry.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

// {-off +on}: take away exactly `off` givens, then add exactly `on` in any blank cells. A given
// that went may come back.
struct Move {
  int off = 1;
  int on = 1;
  bool same_pattern = false;  // add only in the cells that were just cleared

  // Throws Error if it makes no sense.
  void check() const;

  // Whether the move can turn the one grid into the other.
  bool leads(const Grid& from, const Grid& to) const;

  // How many of the new givens a Completer adds. The stems have the others.
  int completed() const { return on < 2 ? on : 2; }
};

// A puzzle that waits for its last givens, and the blank cells in which they may go.
struct Stem {
  CellSet cells;
  Grid puzzle;
  Grid seed;  // what it was cut from
};

// Every stem of one seed under one move.
class Stems {
 public:
  Stems(const Grid& seed, const Move& move);

  // Appends stems until `stems` has `size` of them. False if they ran out first.
  bool fill(std::vector<Stem>& stems, std::size_t size);

  // Roughly how much of the work has been handed out, from 0 to 1.
  double share_done() const;

 private:
  struct Partial {
    Stem stem;
    int missing;  // givens to add before it is handed out
  };

  void start_next_removal();
  void extend(const Partial& partial);

  Grid seed_;
  Move move_;
  std::vector<int> givens_;
  std::vector<int> removed_;  // ascending places in givens_: the next choice
  bool has_removal_;
  double removals_started_ = 0;
  std::vector<Partial> stack_;
};

}  // namespace bitdoku::engine
