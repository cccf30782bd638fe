#include "writers/drawing.hpp"

#include <algorithm>

namespace bitdoku::io {

std::vector<std::string> draw_grid(std::span<const std::uint8_t> cells, const Shape& shape,
                                   const Notation& notation, char blank) {
  const std::size_t width = notation.spell(shape.side).size();
  std::vector<std::string> lines;
  for (int row = 0; row < shape.side; ++row) {
    std::string line;
    for (int column = 0; column < shape.side; ++column) {
      if (column > 0) line += shape.has_boxes() && column % shape.box_columns == 0 ? " | " : " ";
      const std::string symbol = notation.spell(cells.subspan(row * shape.side + column, 1), blank);
      line.append(width - symbol.size(), ' ') += symbol;
    }
    if (row > 0 && shape.has_boxes() && row % shape.box_rows == 0) {
      std::string& ruler = lines.emplace_back(line);
      std::transform(line.begin(), line.end(), ruler.begin(),
                     [](char above) { return above == '|' ? '+' : '-'; });
    }
    lines.push_back(line);
  }
  return lines;
}

}  // namespace bitdoku::io
