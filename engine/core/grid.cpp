#include "core/grid.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace bitdoku {

int count_clues(const Grid& grid) {
  std::uint8_t clues = 0;  // a byte-wide sum vectorises without widening
  for (const std::uint8_t digit : grid) clues += digit != 0 ? 1 : 0;
  return clues;
}

std::string cell_name(int cell, int side) {
  return 'r' + std::to_string(cell / side + 1) + 'c' + std::to_string(cell % side + 1);
}

std::string to_string(const Grid& grid, char blank) {
  std::string text(kCells, blank);
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid[cell] != 0) text[cell] = static_cast<char>('0' + grid[cell]);
  }
  return text;
}

Grid grid_from_string(std::string_view text) {
  if (text.size() != kCells || text.find_first_not_of("0123456789.") != std::string_view::npos) {
    throw Error("a grid is 81 digits and dots");
  }
  Grid grid;
  std::transform(text.begin(), text.end(), grid.begin(),
                 [](char symbol) { return symbol == '.' ? 0 : symbol - '0'; });
  return grid;
}

}  // namespace bitdoku
