// Arithmetic on a small number in each lane.
#pragma once

#include "bitslice/plane.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// In binary: a plane for each bit, lowest first.
template <int kBits>
struct Number {
  Plane bits[kBits];

  BITDOKU_INLINE Plane bit(int index) const { return index < kBits ? bits[index] : kNoLanes; }

  BITDOKU_INLINE Plane at_least(int value) const {
    Plane lanes = ~kNoLanes;
    BITDOKU_UNROLL for (int i = 0; i < kBits; ++i) {
      lanes = (value >> i & 1) != 0 ? lanes & bits[i] : lanes | bits[i];
    }
    return lanes;
  }
};

template <int kBits>
BITDOKU_INLINE Number<kBits> in_every_lane(unsigned value) {
  Number<kBits> number;
  BITDOKU_UNROLL for (int i = 0; i < kBits; ++i) number.bits[i] = kNoLanes - (value >> i & 1);
  return number;
}

// The bits of `high` above those of `low`.
template <int kLow, int kHigh>
BITDOKU_INLINE Number<kLow + kHigh> joined(const Number<kLow>& low, const Number<kHigh>& high) {
  Number<kLow + kHigh> both;
  BITDOKU_UNROLL for (int i = 0; i < kLow; ++i) both.bits[i] = low.bits[i];
  BITDOKU_UNROLL for (int i = 0; i < kHigh; ++i) both.bits[kLow + i] = high.bits[i];
  return both;
}

template <int kBits, int kA, int kB>
BITDOKU_INLINE Number<kBits> sum(const Number<kA>& a, const Number<kB>& b, Plane carry = kNoLanes) {
  Number<kBits> total;
  BITDOKU_UNROLL for (int i = 0; i < kBits; ++i) {
    const Sum column =
        i < (kA > kB ? kA : kB) ? add(a.bit(i), b.bit(i), carry) : Sum{carry, kNoLanes};
    total.bits[i] = column.ones, carry = column.twos;
  }
  return total;
}

// How many of the kCount planes from `at(first)` on are set.
template <unsigned kCount, class At>
BITDOKU_INLINE Number<std::bit_width(kCount)> count_planes(At at, int first = 0) {
  constexpr int kBits = std::bit_width(kCount), kHalf = kCount / 2;
  if constexpr (kCount == 1) {
    return {at(first)};
  } else {
    return sum<kBits>(count_planes<kHalf>(at, first), count_planes<kHalf>(at, first + kHalf),
                      kCount % 2 == 1 ? at(first + kCount - 1) : kNoLanes);
  }
}

// The highest score so far in each lane, and the label of the first entrant that had it. It stays
// in registers, where striking out entrants a criterion at a time would wait on loads and stores.
template <int kScoreBits, int kLabelBits>
struct Leader {
  Number<kScoreBits> score;
  Number<kLabelBits> label;

  BITDOKU_INLINE void challenge(const Number<kScoreBits>& its_score,
                                const Number<kLabelBits>& its_label) {
    Plane wins = kNoLanes;
    BITDOKU_UNROLL for (int i = 0; i < kScoreBits; ++i) {
      wins = greater(its_score.bits[i], score.bits[i], wins);
    }
    BITDOKU_UNROLL for (int i = 0; i < kScoreBits; ++i) {
      score.bits[i] = choose(wins, its_score.bits[i], score.bits[i]);
    }
    BITDOKU_UNROLL for (int i = 0; i < kLabelBits; ++i) {
      label.bits[i] = choose(wins, its_label.bits[i], label.bits[i]);
    }
  }
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
