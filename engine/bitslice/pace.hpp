// How carefully a round searches, which depends on what the last few rounds found.
#pragma once

#include "bitslice/builds.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

enum class Pace : std::uint8_t {
  kCareful,   // for the smallest tree
  kDiving,    // for the shortest way down to one or two of many solutions
  kCounting,  // for the cheapest nodes
};

// Where solutions are plentiful, dead ends are rare whatever the rule, and a cheap round beats a
// careful one.
class RecentRounds {
 public:
  void record(int nodes, int solutions, int dead_ends) {
    nodes_ += nodes - nodes_ / 8;
    solutions_ += solutions - solutions_ / 8;
    dead_ends_ += dead_ends - dead_ends_ / 8;
    // Cheap rounds meet more dead ends, so it takes less to go on with them than to begin.
    are_plentiful_ = are_plentiful_ ? nodes_ > 4 * dead_ends_
                                    : solutions_ > dead_ends_ && nodes_ > 7 * dead_ends_;
  }

  bool solutions_are_plentiful() const { return are_plentiful_; }
  bool dead_ends_are_rare() const { return nodes_ > 16 * dead_ends_; }

 private:
  int nodes_ = 0, solutions_ = 0, dead_ends_ = 0;
  bool are_plentiful_ = false;
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
