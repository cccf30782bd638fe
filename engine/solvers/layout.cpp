#include "solvers/layout.hpp"

#include <utility>

#include "solvers/digits.hpp"

namespace bitdoku::engine {

Layout::Layout(const Rules& described)
    : shape(described.shape),
      main_diagonal(described.main_diagonal),
      anti_diagonal(described.anti_diagonal),
      groups_of(shape.cells()),
      peers_of(shape.cells()) {
  for (Unit& unit : units_of(described)) groups.push_back(std::move(unit.cells));
  unit_count = group_count();
  for (const Cage& cage : described.cages) groups.push_back(cage.cells);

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

bool Layout::fits(const Rules& other) const {
  return shape == other.shape && main_diagonal == other.main_diagonal &&
         anti_diagonal == other.anti_diagonal && group_count() == unit_count && other.cages.empty();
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
