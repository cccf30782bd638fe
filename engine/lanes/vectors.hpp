// The vector type of the lane engine, and the way between nodes and vectors.
#pragma once

#include "lanes/board.hpp"

namespace bitdoku::engine::lanes::BITDOKU_BUILD {

inline constexpr int kLanes = BITDOKU_LANES;

// One cell of every node: a bit for each lane and digit.
//
//     lane 0               lane 1                     lane 31
//   | 1 2 3 ... 15 16    | 1 2 3 ... 15 16    | ... | 1 2 3 ... 15 16 |
//
// With a lane for each bit, as in the classic kernel, a 16x16 board would be 4,096 vectors and need
// 512 puzzles to fill. This way it is 256, which stay in the first-level cache.
using Vector = std::uint16_t __attribute__((vector_size(2 * kLanes)));

inline constexpr Vector kNone = {};

inline Vector in_every_lane(int value) { return kNone + static_cast<std::uint16_t>(value); }
inline Vector without_lowest(Vector digits) { return digits & (digits - 1); }

template <class Lanes>
inline Lanes smaller(Lanes one, Lanes other) {
  return one < other ? one : other;
}

// The digit of a cell that has only one.
inline Vector single(Vector digits) { return without_lowest(digits) == 0 ? digits : kNone; }

inline int count_nonzero(Vector values) {
  using Words = std::uint64_t __attribute__((vector_size(sizeof(Vector))));
  const auto ones = Words(values == 0 ? kNone : in_every_lane(1));
  std::uint64_t sums = 0;
  for (int word = 0; word < kLanes / 4; ++word) sums += ones[word];
  return static_cast<int>(sums * 0x0001'0001'0001'0001 >> 48);
}

// ---- Transposing ----
//
// Shuffles are cheap only within 128 bits. So eight vectors are one, two or four square matrices
// side by side, each of eight lanes and eight cells.

using Block = std::uint64_t __attribute__((vector_size(2 * kCellsInBlock)));
using Blocks = std::uint64_t __attribute__((vector_size(sizeof(Vector))));

// In each block, the low (kHalf = 0) or high halves of `a` and `b` in turn.
template <int kHalf, std::size_t... kPlace>
inline Vector interleave(Vector a, Vector b, std::index_sequence<kPlace...>) {
  return __builtin_shufflevector(
      a, b, (kPlace % 2 * kLanes + kPlace / 8 * 8 + 4 * kHalf + kPlace % 8 / 2)...);
}

[[gnu::always_inline]] inline void transpose(Vector (&matrix)[kCellsInBlock]) {
  constexpr std::make_index_sequence<kLanes> kPlaces;
#pragma GCC unroll 3
  for (int step = 0; step < 3; ++step) {
    Vector next[kCellsInBlock];
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      next[2 * i] = interleave<0>(matrix[i], matrix[i + 4], kPlaces);
      next[2 * i + 1] = interleave<1>(matrix[i], matrix[i + 4], kPlaces);
    }
#pragma GCC unroll 8
    for (int i = 0; i < kCellsInBlock; ++i) matrix[i] = next[i];
  }
}

// Eight cells from `first` of every eighth node.
inline Vector load_blocks(Candidates* const* nodes, int first) {
  Block blocks[kLanes / 8];
  for (int i = 0; i < kLanes / 8; ++i) std::memcpy(&blocks[i], nodes[8 * i] + first, sizeof(Block));
#if BITDOKU_LANES == 8
  return Vector(blocks[0]);
#elif BITDOKU_LANES == 16
  return Vector(__builtin_shufflevector(blocks[0], blocks[1], 0, 1, 2, 3));
#else
  return Vector(__builtin_shufflevector(__builtin_shufflevector(blocks[0], blocks[1], 0, 1, 2, 3),
                                        __builtin_shufflevector(blocks[2], blocks[3], 0, 1, 2, 3),
                                        0, 1, 2, 3, 4, 5, 6, 7));
#endif
}

template <int kBlock = 0>
inline void store_blocks(Blocks blocks, Candidates* const* nodes, int first) {
  const Block block = __builtin_shufflevector(blocks, blocks, 2 * kBlock, 2 * kBlock + 1);
  std::memcpy(nodes[8 * kBlock] + first, &block, sizeof block);
  if constexpr (kBlock + 1 < kLanes / 8) store_blocks<kBlock + 1>(blocks, nodes, first);
}

inline void load_nodes(Candidates* const* nodes, int count, Vector* cells) {
  for (int first = 0; first < count; first += kCellsInBlock) {
    Vector matrix[kCellsInBlock];
#pragma GCC unroll 8
    for (int i = 0; i < kCellsInBlock; ++i) matrix[i] = load_blocks(nodes + i, first);
    transpose(matrix);
#pragma GCC unroll 8
    for (int i = 0; i < kCellsInBlock; ++i) cells[first + i] = matrix[i];
  }
}

inline void store_nodes(const Vector* cells, int count, Candidates* const* nodes) {
  for (int first = 0; first < count; first += kCellsInBlock) {
    Vector matrix[kCellsInBlock];
#pragma GCC unroll 8
    for (int i = 0; i < kCellsInBlock; ++i) matrix[i] = cells[first + i];
    transpose(matrix);
#pragma GCC unroll 8
    for (int i = 0; i < kCellsInBlock; ++i) store_blocks(Blocks(matrix[i]), nodes + i, first);
  }
}

}  // namespace bitdoku::engine::lanes::BITDOKU_BUILD
