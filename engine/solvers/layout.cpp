#include "solvers/layout.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"

namespace bitdoku::engine {

Layout::Layout(Rules described)
    : rules(std::move(described)),
      shape(rules.shape),
      groups_of(shape.cells()),
      peers_of(shape.cells()) {
  std::vector<int> units_of_cell(shape.cells());
  const auto add_unit = [&](std::vector<int> cells) {
    for (const int cell : cells) ++units_of_cell[cell];
    groups.push_back(std::move(cells));
  };
  const auto has_room = [&](int cell) { return units_of_cell[cell] < kMostUnitsOfCell; };
  for (Unit& unit : units_of(rules)) add_unit(std::move(unit.cells));

  std::vector<std::vector<int>> others;
  for (Clue& clue : expanded_clues(rules)) {
    if (clue.constraint->is_distinct) {
      const bool is_unit =
          std::ssize(clue.cells) == shape.side && std::ranges::all_of(clue.cells, has_room);
      is_unit ? add_unit(clue.cells) : others.push_back(clue.cells);
    }
    if (!is_only_distinct(clue)) clues.push_back(std::move(clue));
  }
  unit_count = group_count();
  std::ranges::move(others, std::back_inserter(groups));

  for (int group = 0; group < group_count(); ++group) {
    for (const int cell : groups[group]) groups_of[cell].push_back(group);
  }
  for (std::vector<int>& peers : peers_of) peers.reserve(3 * static_cast<std::size_t>(shape.side));
  for (int cell = 0; cell < shape.cells(); ++cell) {
    for (const int group : groups_of[cell]) {
      for (const int peer : groups[group]) {
        std::vector<int>& peers = peers_of[peer];
        if (peer != cell && (peers.empty() || peers.back() != cell)) peers.push_back(cell);
      }
    }
  }
}

std::string_view beyond_units(const Rules& rules) {
  const auto clue = std::ranges::find_if_not(rules.clues, is_only_distinct);
  return clue == rules.clues.end() ? "" : clue->constraint->title;
}

std::vector<DigitSet> digits_in_groups(const Layout& layout, const Cells& cells) {
  std::vector<DigitSet> digits(layout.groups.size());
  for (int cell = 0; cell < layout.shape.cells(); ++cell) {
    if (cells[cell] == 0) continue;
    for (const int group : layout.groups_of[cell]) digits[group] |= only(cells[cell]);
  }
  return digits;
}

}  // namespace bitdoku::engine
