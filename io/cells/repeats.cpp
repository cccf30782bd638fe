#include "cells/repeats.hpp"

#include "cells/cell_text.hpp"
#include "cells/spelling.hpp"

namespace bitdoku::io {
namespace {

bool has_repeats(const CellWords& cells, int side) {
  const Alphabet alphabet(plain_notation(side), side);
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (alphabet.digit_of(cells[cell]) == 0) continue;
    for (int left = cell - cell % side; left < cell; ++left) {
      if (cells[left] == cells[cell]) return true;
    }
    for (int above = cell % side; above < cell; above += side) {
      if (cells[above] == cells[cell]) return true;
    }
  }
  return false;
}

}  // namespace

bool is_row_without_repeats(std::string_view text, int side) {
  CellWords cells;
  return split_cells(text, side, cells) && !has_repeats(cells, side);
}

bool is_grid_without_repeats(std::string_view text, int side) {
  CellWords cells;
  return split_grid(text, side, cells) && !has_repeats(cells, side);
}

}  // namespace bitdoku::io
