// The one type that the one-puzzle solver computes with: a set of digits for each box.
#pragma once

#include "single/builds.hpp"

namespace bitdoku::engine::single::BITDOKU_BUILD {

// A vector has a word for each band, and the word has a field for each stack. Bit d - 1 of a field
// stands for digit d. The bits above the digits, and the fourth word, are zero.
//
//             stack 0   stack 1   stack 2
//   word 0     box 0     box 1     box 2
//   word 1     box 3     box 4     box 5
//   word 2     box 6     box 7     box 8
//
// With AVX2 a field is 16 bits, which it can compare and shuffle. Elsewhere it is 10 bits, which
// takes more instructions but fits the grid in one register of 128.
#ifdef BITDOKU_WIDE_BOXES
using Word = std::uint64_t;
inline constexpr int kFieldBits = 16;
#else
using Word = std::uint32_t;
inline constexpr int kFieldBits = 10;
#endif

using Boxes = Word __attribute__((vector_size(4 * sizeof(Word))));

inline constexpr Word kEveryField = 1 | 1 << kFieldBits | Word{1} << 2 * kFieldBits;
inline constexpr Boxes kDigitOne = {kEveryField, kEveryField, kEveryField, 0};
inline constexpr Boxes kAllDigits = kDigitOne * CandidateSet::kAllDigits;
inline constexpr Boxes kCarries = kDigitOne << kSide;

// Subtracts one from each field, and carries into the bit above the digits where it had any.
BITDOKU_INLINE Boxes decrement(Boxes digits) { return digits + kAllDigits; }
BITDOKU_INLINE Boxes without_lowest(Boxes digits) { return digits & decrement(digits); }

// where_none() is all ones in the boxes whose set is empty. from_right() gives each box the set of
// the box that is kSteps to its right, going round. Both may set spare bits: use them with AND.
#ifdef BITDOKU_WIDE_BOXES

using Fields = std::uint16_t __attribute__((vector_size(sizeof(Boxes))));

BITDOKU_INLINE bool is_empty(Boxes a) { return _mm256_testz_si256(__m256i(a), __m256i(a)) != 0; }
BITDOKU_INLINE Boxes where_none(Boxes digits) { return Boxes(Fields(digits) == 0); }

template <int kSteps>
BITDOKU_INLINE Boxes from_right(Boxes boxes) {
  constexpr int kA = kSteps, kB = (kSteps + 1) % 3, kC = (kSteps + 2) % 3;
  return Boxes(__builtin_shufflevector(Fields(boxes), Fields(boxes), kA, kB, kC, 3, 4 + kA, 4 + kB,
                                       4 + kC, 7, 8 + kA, 8 + kB, 8 + kC, 11, 12, 13, 14, 15));
}

#else

BITDOKU_INLINE bool is_empty(Boxes a) {
  using Halves = std::uint64_t __attribute__((vector_size(sizeof(Boxes))));
  return (Halves(a)[0] | Halves(a)[1]) == 0;
}

BITDOKU_INLINE Boxes where_none(Boxes digits) {
  return kAllDigits + (decrement(digits) >> kSide & kDigitOne);
}

template <int kSteps>
BITDOKU_INLINE Boxes from_right(Boxes boxes) {
  return boxes >> kSteps * kFieldBits | boxes << (3 - kSteps) * kFieldBits;
}

#endif

template <int kSteps>
BITDOKU_INLINE Boxes from_below(Boxes boxes) {
  return __builtin_shufflevector(boxes, boxes, kSteps, (kSteps + 1) % 3, (kSteps + 2) % 3, 3);
}

// The lowest digit of the first box that has any.
BITDOKU_INLINE Boxes first_digit(Boxes digits) {
  const Boxes earlier = __builtin_shufflevector(digits, digits, 3, 0, 0, 3) |
                        __builtin_shufflevector(digits, digits, 3, 3, 1, 3);
  return digits & -digits & Boxes(earlier == 0);
}

// Three sets that belong together: the three lines of each box, say.
struct Trio {
  Boxes at[3];

  BITDOKU_INLINE Boxes& operator[](int index) { return at[index]; }
  BITDOKU_INLINE const Boxes& operator[](int index) const { return at[index]; }
};

BITDOKU_INLINE Boxes any_of(const Trio& t) { return t[0] | t[1] | t[2]; }
BITDOKU_INLINE Boxes two_of(const Trio& t) { return (t[0] & t[1]) | (t[2] & (t[0] | t[1])); }
BITDOKU_INLINE Boxes all_of(const Trio& t) { return t[0] & t[1] & t[2]; }
BITDOKU_INLINE Boxes odd_of(const Trio& t) { return t[0] ^ t[1] ^ t[2]; }

}  // namespace bitdoku::engine::single::BITDOKU_BUILD
