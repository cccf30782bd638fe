#include "support/puzzles.hpp"

#include <numeric>

namespace bitdoku::test {
namespace {

bool fits(const Grid& grid, int cell, int digit) {
  const int corner = cell / 27 * 27 + column_of(cell) / 3 * 3;
  const std::uint8_t* cells = grid.data();
  for (int place = 0; place < kSide; ++place) {
    for (const int peer : {cell / kSide * kSide + place, place * kSide + cell % kSide,
                           corner + place / 3 * kSide + place % 3}) {
      if (peer != cell && cells[peer] == digit) return false;
    }
  }
  return true;
}

template <std::size_t Size>
std::array<std::uint8_t, Size> shuffled_from(int first, Random& random) {
  std::array<std::uint8_t, Size> numbers{};
  std::iota(numbers.begin(), numbers.end(), first);
  random.shuffle(numbers);
  return numbers;
}

bool fill(Grid& grid, int cell, Random& random) {
  if (cell == kCells) return true;
  for (const std::uint8_t digit : shuffled_from<kSide>(1, random)) {
    if (!fits(grid, cell, digit)) continue;
    grid[cell] = digit;
    if (fill(grid, cell + 1, random)) return true;
  }
  grid[cell] = 0;
  return false;
}

}  // namespace

Grid random_full_grid(Random& random) {
  Grid grid{};
  fill(grid, 0, random);
  return grid;
}

Grid random_solvable(Random& random, int clues) {
  Grid grid = random_full_grid(random);
  const auto order = shuffled_from<kCells>(0, random);
  for (int place = clues; place < kCells; ++place) grid[order[place]] = 0;
  return grid;
}

Grid random_sparse(Random& random, int clues) {
  Grid grid{};
  const auto order = shuffled_from<kCells>(0, random);
  for (int place = 0; place < clues; ++place) {
    for (const std::uint8_t digit : shuffled_from<kSide>(1, random)) {
      if (fits(grid, order[place], digit)) grid[order[place]] = digit;
    }
  }
  return grid;
}

bool solves(const Grid& puzzle, const Grid& grid) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid[cell] < 1 || grid[cell] > kSide || !fits(grid, cell, grid[cell])) return false;
    if (puzzle[cell] != 0 && puzzle[cell] != grid[cell]) return false;
  }
  return true;
}

}  // namespace bitdoku::test
