#pragma once

#include <vector>

#include "core/rules.hpp"

namespace bitdoku::engine {

// Which cells must differ under some rules, indexed the ways that engines ask.
struct Layout {
  explicit Layout(const Rules& described);

  // Whether it serves for `other` too. Caged puzzles seldom share a layout, so none is said to.
  bool fits(const Rules& other) const;

  Shape shape;
  bool main_diagonal;
  bool anti_diagonal;

  // Cells that hold different digits: the units in the order of units_of(), then the cages.
  std::vector<std::vector<int>> groups;
  int unit_count;

  // For each cell, ascending.
  std::vector<std::vector<int>> groups_of;
  std::vector<std::vector<int>> peers_of;

  int group_count() const { return static_cast<int>(groups.size()); }
};

// The digits that a grid has in each group.
std::vector<DigitSet> digits_in_groups(const Layout& layout, const Cells& cells);

}  // namespace bitdoku::engine
