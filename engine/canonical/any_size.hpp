// Isomorphs of grids of any size, where the rules are rows, columns and boxes, or a Latin square's.
//
// An isomorphism reorders bands, stacks and the lines within them, and relabels the digits. It may
// also transpose, which turns boxes of 2x3 into boxes of 3x2.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "core/rules.hpp"

namespace bitdoku::engine {

// Whether such maps keep its rules.
inline bool has_isomorphs(const Puzzle& puzzle) {
  return !puzzle.rules.has_extras() && puzzle.pencilmarks.empty();
}

// The same, or its transpose: boxes that are no taller than wide.
Shape upright(const Shape& shape);

// Writes the isomorph, of shape upright(shape), that stands for the grid and all of its isomorphs.
// Givens may clash. It is the same on every machine and in every release.
void write_representative(const Shape& shape, std::span<const std::uint8_t> grid,
                          std::span<std::uint8_t> out);

// A random isomorphism, uniform over those that keep the shape.
class Shuffle {
 public:
  Shuffle(const Shape& shape, Random& random);

  Cells apply(std::span<const std::uint8_t> grid) const;

 private:
  // Cell (r, c) of the image comes from cell row_offsets_[r] + column_offsets_[c].
  std::vector<int> row_offsets_;
  std::vector<int> column_offsets_;
  Cells labels_;  // each digit's image; a blank stays 0
};

}  // namespace bitdoku::engine
