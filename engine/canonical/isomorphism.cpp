#include "canonical/isomorphism.hpp"

#include <numeric>
#include <span>

namespace bitdoku::engine {
namespace {

// An order of the rows that keeps each band together.
std::array<std::uint8_t, kSide> random_lines(Random& random) {
  std::array<std::uint8_t, 3> bands = {0, 3, 6};
  random.shuffle(bands);
  std::array<std::uint8_t, kSide> lines;
  for (int band = 0; band < 3; ++band) {
    const std::span<std::uint8_t> three(&lines[3 * band], 3);
    std::iota(three.begin(), three.end(), bands[band]);
    random.shuffle(three);
  }
  return lines;
}

}  // namespace

Isomorphism Isomorphism::random(Random& random) {
  const bool transposes = random.below(2) == 1;
  const auto rows = random_lines(random);
  const auto columns = random_lines(random);
  const int row_step = transposes ? 1 : kSide;
  const int column_step = transposes ? kSide : 1;

  Isomorphism map;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      map.sources[row * kSide + column] = rows[row] * row_step + columns[column] * column_step;
    }
  }
  std::iota(map.labels.begin(), map.labels.end(), 0);
  const auto digits = std::span(map.labels).subspan(1);
  random.shuffle(digits);
  return map;
}

Grid Isomorphism::apply(const Grid& grid) const {
  Grid image;
  for (int cell = 0; cell < kCells; ++cell) image[cell] = labels[grid[sources[cell]]];
  return image;
}

}  // namespace bitdoku::engine
