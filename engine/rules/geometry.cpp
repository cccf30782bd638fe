#include "rules/geometry.hpp"

#include "rules/catalog.hpp"

namespace bitdoku::engine {

int step_from(int cell, Offset step, int side) {
  const int row = cell / side + step.down;
  const int column = cell % side + step.right;
  return row < 0 || row >= side || column < 0 || column >= side ? -1 : row * side + column;
}

std::vector<std::pair<int, int>> pairs_apart(int side, std::initializer_list<Offset> steps) {
  std::vector<std::pair<int, int>> pairs;
  for (int cell = 0; cell < side * side; ++cell) {
    for (const Offset step : steps) {
      if (const int other = step_from(cell, step, side); other >= 0)
        pairs.emplace_back(cell, other);
    }
  }
  return pairs;
}

std::vector<std::vector<int>> regions_of(const Rules& rules) {
  std::vector<std::vector<int>> regions;
  for (Clue& region : clues_of(kRegion, rules)) regions.push_back(std::move(region.cells));
  if (!regions.empty() || !rules.shape.has_boxes()) return regions;
  std::vector<Unit> units = units_of({rules.shape});
  for (int box = 0; box < rules.shape.side; ++box) {
    regions.push_back(std::move(units[2 * rules.shape.side + box].cells));
  }
  return regions;
}

}  // namespace bitdoku::engine
