// The one type that the kernel computes with, and the few operations that it needs.
#pragma once

#include "bitslice/builds.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

inline constexpr int kLanes = BITDOKU_LANES;
inline constexpr int kPlaneWords = kLanes / 64;

// One boolean for each lane. A lane holds one search node of one puzzle.
using Plane = std::uint64_t __attribute__((vector_size(kLanes / 8)));

inline constexpr Plane kNoLanes = {};

// ---- Logic ---- With AVX-512, any function of three planes is one instruction.

#ifdef BITDOKU_TERNARY_LOGIC

// The immediate is the truth table: the function applied to 0xf0, 0xcc and 0xaa.
template <int kTable>
BITDOKU_INLINE Plane ternary(Plane a, Plane b, Plane c) {
  return Plane(_mm512_ternarylogic_epi64(__m512i(a), __m512i(b), __m512i(c), kTable));
}

#define BITDOKU_LOGIC(name, formula)                     \
  BITDOKU_INLINE Plane name(Plane x, Plane y, Plane z) { \
    constexpr int a = 0xf0, b = 0xcc, c = 0xaa;          \
    return ternary<(formula) & 0xff>(x, y, z);           \
  }

#else

#define BITDOKU_LOGIC(name, formula) \
  BITDOKU_INLINE Plane name(Plane a, Plane b, Plane c) { return formula; }

#endif

BITDOKU_INLINE Plane and_not(Plane a, Plane b) { return a & ~b; }

// clang-format off
BITDOKU_LOGIC(any_of,        a | b | c)
BITDOKU_LOGIC(two_of,        (a & b) | (c & (a ^ b)))
BITDOKU_LOGIC(all_of,        a & b & c)
BITDOKU_LOGIC(odd_of,        a ^ b ^ c)
BITDOKU_LOGIC(or_both,       a | (b & c))
BITDOKU_LOGIC(or_only,       a | (b & ~c))
BITDOKU_LOGIC(both_unless,   a & b & ~c)
BITDOKU_LOGIC(unless_both,   a & ~(b & c))
BITDOKU_LOGIC(unless_only,   a & ~(b & ~c))
BITDOKU_LOGIC(unless_either, a & ~(b | c))
BITDOKU_LOGIC(choose,        c ^ (a & (b ^ c)))        // b where a, else c
BITDOKU_LOGIC(greater,       c ^ ((a ^ b) & (a ^ c)))  // a > b, or c where they are equal
// clang-format on

// Three planes that belong together: the three lines of a box, say.
struct Trio {
  Plane at[3];

  Trio() = default;
  Trio(Plane a, Plane b, Plane c) : at{a, b, c} {}

  // GCC would copy a plain struct 16 bytes at a time, and the loads that follow would stall.
  Trio(const Trio& other) : Trio(other[0], other[1], other[2]) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): plain values.
  Trio& operator=(const Trio& other) {
    at[0] = other[0], at[1] = other[1], at[2] = other[2];
    return *this;
  }

  Plane& operator[](int index) { return at[index]; }
  const Plane& operator[](int index) const { return at[index]; }
};

BITDOKU_INLINE Plane any_of(const Trio& trio) { return any_of(trio[0], trio[1], trio[2]); }
BITDOKU_INLINE Plane two_of(const Trio& trio) { return two_of(trio[0], trio[1], trio[2]); }

BITDOKU_INLINE Plane all_of(const Trio& trio) { return all_of(trio[0], trio[1], trio[2]); }

// Some place is set in both.
BITDOKU_INLINE Plane meet(const Trio& a, const Trio& b) {
  return or_both(or_both(a[0] & b[0], a[1], b[1]), a[2], b[2]);
}

// GCC would load an operand of three-input logic afresh for each use, and loads are the bottleneck.
BITDOKU_INLINE Trio in_registers(const Trio& trio) {
  Plane a = trio[0], b = trio[1], c = trio[2];
#ifdef BITDOKU_TERNARY_LOGIC
  asm("" : "+v"(a), "+v"(b), "+v"(c));
#endif
  return {a, b, c};
}

// How many of three planes are set, in binary.
struct Sum {
  Plane ones, twos;
};

BITDOKU_INLINE Sum add(Plane a, Plane b, Plane c) { return {odd_of(a, b, c), two_of(a, b, c)}; }

// ---- A plane as a set of lanes ----

inline bool is_empty(const Plane& lanes) {
  std::uint64_t any = 0;
  for (int word = 0; word < kPlaneWords; ++word) any |= lanes[word];
  return any == 0;
}

inline bool has_lane(const Plane& lanes, unsigned lane) {
  return lanes[lane / 64] >> lane % 64 & 1;
}

inline int count_lanes(const Plane& lanes) {
  int count = 0;
  for (int word = 0; word < kPlaneWords; ++word) count += std::popcount(lanes[word]);
  return count;
}

inline Plane first_lanes(int count) {
  Plane lanes = kNoLanes;
  for (int word = 0; word < count / 64; ++word) lanes[word] = ~std::uint64_t{0};
  if (count % 64 != 0) lanes[count / 64] = (std::uint64_t{1} << count % 64) - 1;
  return lanes;
}

// Calls `test` on each lane of the set, lowest first, and returns those that passed.
template <class Test>
BITDOKU_INLINE Plane lanes_where(Plane lanes, Test test) {
  for (unsigned word = 0; word < kPlaneWords; ++word) {
    std::uint64_t passed = 0;
    for (std::uint64_t left = lanes[word]; left != 0; left &= left - 1) {
      const unsigned bit = std::countr_zero(left);
      passed |= std::uint64_t{test(64 * word + bit)} << bit;
    }
    lanes[word] = passed;
  }
  return lanes;
}

template <class Visit>
BITDOKU_INLINE void for_each_lane(const Plane& lanes, Visit visit) {
  for (unsigned word = 0; word < kPlaneWords; ++word) {
    for (std::uint64_t left = lanes[word]; left != 0; left &= left - 1) {
      visit(64 * word + std::countr_zero(left));
    }
  }
}

}  // namespace bitdoku::engine::BITDOKU_BUILD
