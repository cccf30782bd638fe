// Which digits can make a sum. For propagators.
#pragma once

#include <cstdint>
#include <span>

#include "core/rules.hpp"

namespace bitdoku::engine {

// Up to this digit, the sets of digits that make a sum are listed. Beyond it, only bounds are used.
inline constexpr int kLargestListed = 16;

// The sets of `count` different digits with the sum, ascending.
std::span<const std::uint16_t> combinations(int count, int sum);

// Whether `sum` lies between the least and the greatest sum of `count` digits of the pool.
bool is_within_reach(int sum, int count, DigitSet pool);

}  // namespace bitdoku::engine
