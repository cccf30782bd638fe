#include "analysis/symmetry.hpp"

#include <algorithm>
#include <utility>

namespace bitdoku::engine {
namespace {

// A motion of the square is three bits: transpose, then flip top to bottom, then left to right.
constexpr int kFlipLeftRight = 1;
constexpr int kFlipTopBottom = 2;
constexpr int kTranspose = 4;
constexpr int kMotions = 8;

// For each Symmetry, bit m is set if it includes motion m:
//
//   0 identity   1 left-right       2 top-bottom           3 half turn
//   4 diagonal   5 quarter turn     6 three-quarter turn   7 antidiagonal
constexpr std::array<unsigned, kSymmetryNames.size()> kGroups = {
    0b0000'0001, 0b0000'1001, 0b0110'1001, 0b0000'0011, 0b0000'0101,
    0b0001'0001, 0b1000'0001, 0b0000'1111, 0b1001'1001, 0b1111'1111};

int moved(int motion, int row, int column, int side) {
  if ((motion & kTranspose) != 0) std::swap(row, column);
  if ((motion & kFlipTopBottom) != 0) row = side - 1 - row;
  if ((motion & kFlipLeftRight) != 0) column = side - 1 - column;
  return row * side + column;
}

bool keeps_pattern(int motion, std::span<const std::uint8_t> givens, int side) {
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const bool blank = givens[row * side + column] == 0;
      if (blank != (givens[moved(motion, row, column, side)] == 0)) return false;
    }
  }
  return true;
}

}  // namespace

Symmetry symmetry_of(std::span<const std::uint8_t> givens, int side) {
  unsigned group = 1;
  for (int motion = 1; motion < kMotions; ++motion) {
    if (keeps_pattern(motion, givens, side)) group |= 1U << motion;
  }
  return static_cast<Symmetry>(std::find(kGroups.begin(), kGroups.end(), group) - kGroups.begin());
}

std::vector<Orbit> orbits_of(Symmetry symmetry, int side) {
  const unsigned group = kGroups[static_cast<std::size_t>(symmetry)];
  std::vector<Orbit> orbits;
  std::vector<std::uint8_t> seen(side * side);
  for (int cell = 0; cell < side * side; ++cell) {
    if (seen[cell]) continue;
    Orbit& orbit = orbits.emplace_back();
    for (int motion = 0; motion < kMotions; ++motion) {
      const int image = moved(motion, cell / side, cell % side, side);
      if ((group >> motion & 1) != 0 && !std::exchange(seen[image], true)) orbit.push_back(image);
    }
  }
  return orbits;
}

}  // namespace bitdoku::engine
