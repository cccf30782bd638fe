#pragma once

#include <string_view>
#include <vector>

#include "core/rules.hpp"

namespace bitdoku::engine {

// Which cells must differ under some rules, indexed the ways that engines ask.
struct Layout {
  // A further group that holds every digit is not treated as a unit.
  static constexpr int kMostUnitsOfCell = 6;

  explicit Layout(Rules described);

  Rules rules;
  Shape shape;
  std::vector<Clue> clues;  // expanded; those that ask for more than different digits

  // Cells that hold different digits. The units, which hold every digit, come first: those of
  // units_of(), then those of clues. Then come cages and unequal pairs.
  std::vector<std::vector<int>> groups;
  int unit_count;

  // For each cell, ascending.
  std::vector<std::vector<int>> groups_of;
  std::vector<std::vector<int>> peers_of;

  int group_count() const { return static_cast<int>(groups.size()); }
};

// What the rules ask beyond the groups of their Layout, such as "Killer sums". Empty if they are
// only units and unequal pairs.
std::string_view beyond_units(const Rules& rules);

// The digits that a grid has in each group.
std::vector<DigitSet> digits_in_groups(const Layout& layout, const Cells& cells);

}  // namespace bitdoku::engine
