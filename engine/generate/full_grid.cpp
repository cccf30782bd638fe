// First each digit is given a column in each box, so that it meets every column once. The bands are
// then independent, and each can always be given rows: digits and columns form a bipartite graph of
// degree 3, whose edges three colours always cover (König's theorem).
#include "generate/full_grid.hpp"

#include <array>
#include <cstdint>

#include "analysis/geometry.hpp"

namespace bitdoku::engine {
namespace {

// For each digit, its column in each of a band's three boxes.
using BandColumns = std::array<std::array<std::uint8_t, 3>, kSide>;

constexpr std::array<std::array<std::uint8_t, 3>, 6> kRowOrders = {
    {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

// From the first band to the second, each of a stack's three columns sends the same number of its
// digits one column on, and the rest two. Of the 56 ways, 1, 27, 27 and 1 send none to all three.
int draw_number_sent(Random& random) {
  const auto way = random.below(56);
  return (way >= 1 ? 1 : 0) + (way >= 28 ? 1 : 0) + (way >= 55 ? 1 : 0);
}

void draw_stack(Random& random, int stack, std::array<BandColumns, 3>& bands) {
  std::array<std::uint8_t, kSide> digits = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  random.shuffle(digits);
  const int sent = draw_number_sent(random);
  for (int place = 0; place < kSide; ++place) {
    const int stride = place % 3 < sent ? 1 : 2;
    for (int band = 0; band < 3; ++band) {
      bands[band][digits[place]][stack] = 3 * stack + (place / 3 + band * stride) % 3;
    }
  }
}

// Places the digits from `index` + 1 up in the 27 cells of `band`, of which `taken` are filled.
bool draw_rows(Random& random, const BandColumns& columns, int index, unsigned taken,
               std::uint8_t* band) {
  if (index == kSide) return true;
  std::array<unsigned, kRowOrders.size()> fitting;
  std::size_t count = 0;
  for (const auto& rows : kRowOrders) {
    unsigned cells = 0;
    for (int box = 0; box < 3; ++box) cells |= 1U << (kSide * rows[box] + columns[index][box]);
    fitting[count] = cells;
    count += (cells & taken) == 0 ? 1 : 0;
  }
  while (count > 0) {
    unsigned& choice = fitting[random.below(count)];
    if (draw_rows(random, columns, index + 1, taken | choice, band)) {
      for_each_bit(choice, [&](int cell) { band[cell] = index + 1; });
      return true;
    }
    choice = fitting[--count];
  }
  return false;
}

}  // namespace

Grid draw_full_grid(Random& random) {
  std::array<BandColumns, 3> bands;
  for (int stack = 0; stack < 3; ++stack) draw_stack(random, stack, bands);
  Grid grid{};
  for (int band = 0; band < 3; ++band) draw_rows(random, bands[band], 0, 0, &grid[27 * band]);

  // The method treats rows and columns differently. This evens that out.
  if (random.below(2) == 0) return grid;
  Grid transposed;
  for (int cell = 0; cell < kCells; ++cell) {
    transposed[kSide * column_of(cell) + row_of(cell)] = grid[cell];
  }
  return transposed;
}

}  // namespace bitdoku::engine
