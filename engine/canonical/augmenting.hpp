// Random isomorphisms of whole arrays, for a training loop: nothing is parsed, checked or solved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/rules.hpp"

namespace bitdoku::engine {

// A transform is a run of bytes, which a caller can keep in an array:
//
//   | rows: side | columns: side | labels: side + 1 | transposes: 1 |
//
// The image has labels[grid[rows[r]][columns[c]]] at row r and column c, where `grid` has been
// transposed first if the last byte is 1. Only grids with square boxes are. labels[0] is 0.
constexpr std::size_t transform_size(const Shape& shape) {
  return 3 * static_cast<std::size_t>(shape.side) + 2;
}

// Uniform and independent. Each depends only on the seed and its place. The shape must have boxes.
void draw_transforms(const Shape& shape, std::uint64_t seed, std::span<std::uint8_t> transforms);

// Replaces each with the one that undoes it.
void invert_transforms(const Shape& shape, std::span<std::uint8_t> transforms);

struct CellArray {
  const void* cells;      // a grid for each transform
  std::size_t item_size;  // integers of 1, 2, 4 or 8 bytes
  bool holds_digits;      // if not, as in a mask, cells are only moved
};

// Writes an array like `grids` to `images`. A value that is no digit, such as -100, stays as it is.
void apply_transforms(const Shape& shape, std::span<const std::uint8_t> transforms,
                      const CellArray& grids, void* images);

}  // namespace bitdoku::engine
