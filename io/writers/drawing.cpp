#include "writers/drawing.hpp"

#include <algorithm>
#include <vector>

namespace bitdoku::io {

std::string draw_grid(std::span<const std::uint8_t> cells, const Shape& shape,
                      const Notation& notation, char blank) {
  std::vector<std::string> symbols(shape.side + 1);
  for (int digit = 0; digit <= shape.side; ++digit) {
    const auto cell = static_cast<std::uint8_t>(digit);
    symbols[digit] = notation.spell({&cell, 1}, blank);
  }

  // An empty row, and where each of its cells ends.
  std::string line;
  std::vector<std::size_t> ends(shape.side);
  for (int column = 0; column < shape.side; ++column) {
    if (column > 0 && shape.has_boxes() && column % shape.box_columns == 0) line += " |";
    line.resize(line.size() + (column > 0 ? 1 : 0) + symbols.back().size(), ' ');
    ends[column] = line.size();
  }
  std::string ruler = line;
  std::ranges::transform(line, ruler.begin(), [](char above) { return above == '|' ? '+' : '-'; });

  std::string text;
  text.reserve(2 * (line.size() + 1) * shape.side);
  for (int row = 0; row < shape.side; ++row) {
    if (row > 0 && shape.has_boxes() && row % shape.box_rows == 0) (text += ruler) += '\n';
    const std::size_t start = text.size();
    (text += line) += '\n';
    for (int column = 0; column < shape.side; ++column) {
      // A symbol has one character or two.
      const std::string& symbol = symbols[cells[row * shape.side + column]];
      text[start + ends[column] - symbol.size()] = symbol.front();
      text[start + ends[column] - 1] = symbol.back();
    }
  }
  return text;
}

}  // namespace bitdoku::io
