// Deals classes of records into parts of set sizes, stratum by stratum.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace bitdoku::ops {

struct DealtRecord {
  std::uint64_t draw;  // at random, and the same for all the records of a class
  std::uint64_t ordinal : 48;
  std::uint64_t stratum : 16;  // a class lies in that of its first record
};

// Whole numbers that add up to `total`, each within 1 of its share.
std::vector<std::uint64_t> apportion(std::uint64_t total, std::span<const double> weights);

// The part of each record, by ordinal. `sizes` add up to the number of records, and are met exactly
// unless classes are too large for that. Each part gets its share of each stratum.
std::vector<std::uint8_t> deal(std::vector<DealtRecord> records,
                               const std::vector<std::uint64_t>& sizes);

}  // namespace bitdoku::ops
