// Clues as numbers, for keys and hashes. Stored baselines and seeded splits depend on those of
// cages and sandwiches, which therefore keep a layout of their own.
#pragma once

#include <cstdint>
#include <vector>

#include "core/rules.hpp"

namespace bitdoku::engine {

// The same for two sets of diagonals and clues that differ only in the order of their lists. No
// result is the start of another.
std::vector<int> identity_of(const Rules& rules);

// Mixes the clues into a hash, in the order that they were stated.
std::uint64_t mix_clues(std::uint64_t hash, const Rules& rules);

}  // namespace bitdoku::engine
