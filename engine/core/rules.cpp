#include "core/rules.hpp"

namespace bitdoku {

std::vector<Unit> units_of(const Rules& rules) {
  const Shape& shape = rules.shape;
  const int side = shape.side;
  std::vector<Unit> units;
  const auto add = [&](std::string name, auto cell_at) {
    Unit& unit = units.emplace_back(Unit{.name = std::move(name)});
    for (int place = 0; place < side; ++place) unit.cells.push_back(cell_at(place));
  };

  for (int row = 0; row < side; ++row) {
    add("row " + std::to_string(row + 1), [&](int place) { return row * side + place; });
  }
  for (int column = 0; column < side; ++column) {
    add("column " + std::to_string(column + 1), [&](int place) { return place * side + column; });
  }
  for (int box = 0; shape.has_boxes() && box < side; ++box) {
    const int top = box / shape.box_rows * shape.box_rows;
    const int left = box % shape.box_rows * shape.box_columns;
    add("box " + std::to_string(box + 1), [&](int place) {
      return (top + place / shape.box_columns) * side + left + place % shape.box_columns;
    });
  }
  if (rules.main_diagonal) add("the main diagonal", [&](int place) { return place * (side + 1); });
  if (rules.anti_diagonal) {
    add("the antidiagonal", [&](int place) { return (place + 1) * (side - 1); });
  }
  return units;
}

}  // namespace bitdoku
