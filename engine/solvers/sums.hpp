// What Killer and Sandwich sums mean for a full or partial grid.
#pragma once

#include <cstdint>
#include <span>

#include "core/rules.hpp"

namespace bitdoku::engine {

// The cell at `place`, from 0, along the sandwich's row or column.
constexpr int cell_of(const Sandwich& sandwich, int place, int side) {
  return sandwich.is_row ? sandwich.index * side + place : place * side + sandwich.index;
}

// Whether `sum` lies between the least and the greatest sum of `count` digits of the pool.
bool is_within_reach(int sum, int count, DigitSet pool);

// False if no digits in the blanks could make the sum; exact once there are no blanks. They take
// the digits already there to be different.
bool may_add_up(const Cage& cage, const Shape& shape, std::span<const std::uint8_t> cells);
bool may_add_up(const Sandwich& sandwich, const Shape& shape, std::span<const std::uint8_t> cells);

}  // namespace bitdoku::engine
