// Between rows, which hold many facts of one lane, and planes, which hold one fact of every lane.
//
// Shuffles are cheap only within 128 bits, so a vector is treated as one, two or four blocks side
// by side, and 128 vectors as that many square bit matrices:
//
//                  block 0               block 1                      block 0      block 1
//   vector 0    row of lane 0         row of lane 128              fact 0 of lanes 0 ... 255
//   vector 1    row of lane 1         row of lane 129      <-->    fact 1 of lanes 0 ... 255
//   ...
//   vector 127  row of lane 127       row of lane 255              fact 127 ...
//
// Longer rows are cut into pieces of 128 bits, and each piece is transposed on its own.
#pragma once

#include "bitslice/plane.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

inline constexpr int kBlockBits = 128;
inline constexpr int kBlockBytes = 16;
inline constexpr int kBlocks = kLanes / kBlockBits;

using Block = std::uint64_t __attribute__((vector_size(kBlockBytes)));
using PlaneBytes = std::uint8_t __attribute__((vector_size(sizeof(Plane))));

BITDOKU_INLINE Plane in_every_byte(std::uint8_t byte) { return Plane(PlaneBytes{} + byte); }

BITDOKU_INLINE Block load_block(const void* from) {
  Block block;
  std::memcpy(&block, from, sizeof block);
  return block;
}

// Vector `index` of a matrix whose rows lie anywhere: `piece(lane)` is the address of 16 bytes.
template <class Piece>
BITDOKU_INLINE Plane gather_rows(int index, Piece piece) {
  const auto block = [&](int number) { return load_block(piece(kBlockBits * number + index)); };
#if BITDOKU_LANES == 128
  return block(0);
#elif BITDOKU_LANES == 256
  return __builtin_shufflevector(block(0), block(1), 0, 1, 2, 3);
#else
  return __builtin_shufflevector(__builtin_shufflevector(block(0), block(1), 0, 1, 2, 3),
                                 __builtin_shufflevector(block(2), block(3), 0, 1, 2, 3), 0, 1, 2,
                                 3, 4, 5, 6, 7);
#endif
}

template <int kNumber = 0, class Piece>
BITDOKU_INLINE void scatter_rows(int index, Plane rows, Piece piece) {
  const Block block = __builtin_shufflevector(rows, rows, 2 * kNumber, 2 * kNumber + 1);
  std::memcpy(piece(kBlockBits * kNumber + index), &block, sizeof block);
  if constexpr (kNumber + 1 < kBlocks) scatter_rows<kNumber + 1>(index, rows, piece);
}

// Swaps the high half of each group of 2 * kShift bits in `low` with the low half in `high`.
template <int kShift>
BITDOKU_INLINE void swap_bits(Plane& low, Plane& high) {
  const Plane mask = in_every_byte(kShift == 4 ? 0x0f : kShift == 2 ? 0x33 : 0x55);
#ifdef BITDOKU_TERNARY_LOGIC
  constexpr int kSelectByLast = 0xe4;
  const Plane down = low >> kShift;
  low = ternary<kSelectByLast>(low, high << kShift, mask);
  high = ternary<kSelectByLast>(down, high, mask);
#else
  const Plane difference = (low >> kShift ^ high) & mask;
  high ^= difference;
  low ^= difference << kShift;
#endif
}

// Bit j of a byte of vector i trades places with bit i of that byte of vector j.
BITDOKU_INLINE void transpose_8x8_bits(Plane (&v)[8]) {
  BITDOKU_UNROLL for (int i = 0; i < 4; ++i) swap_bits<4>(v[i], v[i + 4]);
  BITDOKU_UNROLL for (int i = 0; i < 4; ++i) swap_bits<2>(v[i + (i & 2)], v[i + (i & 2) + 2]);
  BITDOKU_UNROLL for (int i = 0; i < 4; ++i) swap_bits<1>(v[2 * i], v[2 * i + 1]);
}

// In each block, the bytes of the low (kHalf = 0) or high half of `a` and `b` in turn: punpcklbw
// and punpckhbw, or zip1 and zip2.
template <int kHalf, std::size_t... kByte>
BITDOKU_INLINE Plane interleave(Plane a, Plane b, std::index_sequence<kByte...>) {
  return Plane(__builtin_shufflevector(
      PlaneBytes(a), PlaneBytes(b),
      (kByte % 2 * sizeof(Plane) + kByte / 16 * 16 + 8 * kHalf + kByte % 16 / 2)...));
}

BITDOKU_INLINE void interleave_pair(Plane& a, Plane& b) {
  const Plane low = interleave<0>(a, b, std::make_index_sequence<sizeof(Plane)>{});
  b = interleave<1>(a, b, std::make_index_sequence<sizeof(Plane)>{});
  a = low;
}

// Byte j of a block of vector i trades places with byte i of that block of vector j.
BITDOKU_INLINE void transpose_16x16_bytes(Plane (&v)[16]) {
  BITDOKU_UNROLL for (int i = 0; i < 8; ++i) interleave_pair(v[i], v[i + 8]);
  BITDOKU_UNROLL for (int half = 0; half < 16; half += 8) {
    Plane* w = v + half;
    BITDOKU_UNROLL for (int i = 0; i < 4; ++i) interleave_pair(w[i], w[i + 4]);
    BITDOKU_UNROLL for (int i = 0; i < 4; ++i) interleave_pair(w[i + (i & 2)], w[i + (i & 2) + 2]);
    BITDOKU_UNROLL for (int i = 0; i < 4; ++i) interleave_pair(w[2 * i], w[2 * i + 1]);
  }
}

// Transposes 128 vectors in place.
[[gnu::noinline]] inline void transpose(Plane* vectors) {
  for (int first = 0; first < kBlockBits; first += 8) {
    Plane v[8];
    BITDOKU_UNROLL for (int i = 0; i < 8; ++i) v[i] = vectors[first + i];
    transpose_8x8_bits(v);
    BITDOKU_UNROLL for (int i = 0; i < 8; ++i) vectors[first + i] = v[i];
  }
  for (int first = 0; first < 8; ++first) {
    Plane v[16];
    BITDOKU_UNROLL for (int i = 0; i < 16; ++i) v[i] = vectors[first + 8 * i];
    transpose_16x16_bytes(v);
    BITDOKU_UNROLL for (int i = 0; i < 16; ++i) vectors[first + 8 * i] = v[i];
  }
}

}  // namespace bitdoku::engine::BITDOKU_BUILD
