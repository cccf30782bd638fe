#include "exhaustive_minlex.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace bitdoku::test {
namespace {

using namespace engine;

using Lines = std::array<int, kSide>;

std::vector<Lines> orders_that_keep_bands() {
  std::vector<Lines> orders;
  Lines lines = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  do {
    bool keeps_bands = true;
    for (int i = 0; i < kSide && keeps_bands; ++i)
      keeps_bands = lines[i] / 3 == lines[i / 3 * 3] / 3;
    if (keeps_bands) orders.push_back(lines);
  } while (std::next_permutation(lines.begin(), lines.end()));
  return orders;
}

// Cell (r, c) of the image comes from cell rows[r] * row_step + columns[c] * column_step.
void try_image(const Grid& grid, const Lines& rows, const Lines& columns, int row_step,
               MinimalForm& best) {
  const int column_step = kSide / row_step;
  std::array<std::uint8_t, kSide + 1> labels{};
  std::uint8_t used = 0;
  bool is_smaller = false;
  std::uint8_t* smallest = best.minlex.data();
  for (const int row : rows) {
    for (const int column : columns) {
      const int digit = grid[row * row_step + column * column_step];
      if (digit != 0 && labels[digit] == 0) labels[digit] = ++used;
      if (!is_smaller && labels[digit] > *smallest) return;
      is_smaller |= labels[digit] < *smallest;
      *smallest++ = labels[digit];
    }
  }
  best.automorphisms = is_smaller ? 1 : best.automorphisms + 1;
}

}  // namespace

MinimalForm exhaustive_minimal_form(const Grid& grid) {
  static const std::vector<Lines> orders = orders_that_keep_bands();
  MinimalForm best{};
  best.minlex.fill(kSide + 1);
  for (const int row_step : {kSide, 1}) {
    for (const Lines& rows : orders) {
      for (const Lines& columns : orders) try_image(grid, rows, columns, row_step, best);
    }
  }
  return best;
}

}  // namespace bitdoku::test
