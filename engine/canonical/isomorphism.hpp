#pragma once

#include <array>
#include <cstdint>

#include "core/grid.hpp"
#include "core/random.hpp"

namespace bitdoku::engine {

// One of the 3,359,232 x 9! maps that turn every puzzle into an equivalent one: it may transpose,
// reorder bands, stacks, the rows of a band and the columns of a stack, and relabel the digits.
struct Isomorphism {
  std::array<std::uint8_t, kCells> sources;    // the cell that each cell of the image comes from
  std::array<std::uint8_t, kSide + 1> labels;  // each digit's image; a blank stays 0

  // Uniform over all of them.
  static Isomorphism random(Random& random);

  Grid apply(const Grid& grid) const;
};

}  // namespace bitdoku::engine
