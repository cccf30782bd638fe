#include "canonical/any_size.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "canonical/minlex.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::engine {
namespace {

Cells representative_of(const Shape& shape, std::span<const std::uint8_t> grid) {
  Cells out(grid.size());
  write_representative(shape, grid, out);
  return out;
}

// Calls `visit` on each way to fill the blanks from `cell` on.
void fill(const Shape& shape, Cells& grid, int cell, const std::function<void()>& visit) {
  if (cell == shape.cells()) return visit();
  if (grid[cell] != 0) return fill(shape, grid, cell + 1, visit);
  const int side = shape.side, row = cell / side, column = cell % side;
  DigitSet taken = 0;
  for (int place = 0; place < side; ++place) {
    taken |= 1 << grid[row * side + place] | 1 << grid[place * side + column];
    if (!shape.has_boxes()) continue;
    taken |= 1 << grid[(row - row % shape.box_rows + place / shape.box_columns) * side + column -
                       column % shape.box_columns + place % shape.box_columns];
  }
  for (int digit = 1; digit <= side; ++digit) {
    grid[cell] = digit;
    if ((taken >> digit & 1) == 0) fill(shape, grid, cell + 1, visit);
  }
  grid[cell] = 0;
}

std::pair<int, std::size_t> count_grids_and_classes(const Shape& shape, Cells start) {
  start.resize(shape.cells());
  int grids = 0;
  std::set<Cells> classes;
  fill(shape, start, 0, [&] {
    ++grids;
    classes.insert(representative_of(shape, start));
  });
  return {grids, classes.size()};
}

// The most symmetric of solved grids: each row is the first one, shifted.
Cells pattern_of(const Shape& shape) {
  Cells grid;
  for (int row = 0; row < shape.side; ++row) {
    const int shift =
        shape.has_boxes() ? row % shape.box_rows * shape.box_columns + row / shape.box_rows : row;
    for (int column = 0; column < shape.side; ++column) {
      grid.push_back((shift + column) % shape.side + 1);
    }
  }
  return grid;
}

TEST(AnySize, The288SmallestGridsFallIntoTwoClasses) {
  EXPECT_EQ(count_grids_and_classes(Shape::boxed(2, 2), {}), std::pair(288, std::size_t{2}));
}

// Russell and Jarvis's figure. Every class has a grid whose first row is in order, and whose first
// column is too within each band and from band to band.
TEST(AnySize, GridsOfSixFallInto49Classes) {
  const Shape shape = Shape::boxed(2, 3);
  Cells grid = {1, 2, 3, 4, 5, 6};
  grid.resize(36);
  std::set<Cells> classes;
  fill(shape, grid, 0, [&] {
    if (grid[12] < grid[18] && grid[24] < grid[30] && grid[12] < grid[24]) {
      classes.insert(representative_of(shape, grid));
    }
  });
  EXPECT_EQ(classes.size(), 49U);
}

TEST(AnySize, LatinSquaresOfFiveFallIntoTwoClasses) {
  EXPECT_EQ(count_grids_and_classes(Shape::latin(5), {1, 2, 3, 4, 5}),
            std::pair(1344, std::size_t{2}));
}

TEST(AnySize, IsomorphsShareARepresentativeThatIsItsOwn) {
  Random random(1);
  for (const Shape& shape : {Shape::boxed(2, 2), Shape::boxed(2, 3), Shape::boxed(2, 4),
                             Shape::boxed(3, 4), Shape::boxed(4, 4), Shape::latin(7)}) {
    for (int trial = 0; trial < 44; ++trial) {
      Cells grid = pattern_of(shape);
      const std::uint64_t percent = trial % 11 * (trial % 11);
      for (std::uint8_t& digit : grid) {
        if (trial >= 33) digit = 1 + random.below(2);  // clashes
        if (random.below(100) >= percent) digit = 0;
      }
      const Cells expected = representative_of(shape, grid);
      ASSERT_EQ(representative_of(shape, Shuffle(shape, random).apply(grid)), expected);
      ASSERT_EQ(representative_of(shape, expected), expected);
    }
  }
}

TEST(AnySize, TheRepresentativeIsAnIsomorph) {
  Random random(2);
  for (int clues = 0; clues <= kCells; clues += 3) {
    const Grid grid = test::random_solvable(random, clues);
    Grid image;
    write_representative(Shape{}, grid, image);
    ASSERT_EQ(minlex(image), minlex(grid));
  }
}

TEST(AnySize, TallBoxesAreWideOnesTransposed) {
  const Shape wide = Shape::boxed(2, 3), tall = Shape::boxed(3, 2);
  Cells grid = pattern_of(wide), transposed(36);
  grid[1] = grid[8] = grid[20] = 0;
  for (int cell = 0; cell < 36; ++cell) transposed[cell % 6 * 6 + cell / 6] = grid[cell];
  EXPECT_EQ(upright(tall), wide);
  EXPECT_EQ(representative_of(tall, transposed), representative_of(wide, grid));
}

TEST(AnySize, LargeSymmetricGridsTakeNoLongSearch) {
  Random random(3);
  for (const Shape& shape : {Shape::boxed(5, 5), Shape::boxed(6, 6), Shape::latin(32)}) {
    for (const int givens : {0, shape.side, 2 * shape.side, shape.cells()}) {
      Cells grid = pattern_of(shape);
      std::fill(grid.begin() + givens, grid.end(), 0);
      ASSERT_EQ(representative_of(shape, Shuffle(shape, random).apply(grid)),
                representative_of(shape, grid));
    }
  }
}

// 4x4 has 128 x 4! isomorphisms, and this grid has no symmetry.
TEST(AnySize, ShufflesReachEveryIsomorph) {
  const Cells grid = {1, 2, 3, 0, 3, 4, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0};
  Random random(4);
  std::set<Cells> seen;
  for (int trial = 0; trial < 40'000; ++trial) {
    seen.insert(Shuffle(Shape::boxed(2, 2), random).apply(grid));
  }
  EXPECT_EQ(seen.size(), 128U * 24);
}

}  // namespace
}  // namespace bitdoku::engine
