// The readers' inner loops, on the 16-byte vectors that every x86-64 and AArch64 processor has.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/grid.hpp"

namespace bitdoku {

using ByteVector = std::uint8_t __attribute__((vector_size(16)));
using VectorHalves = std::array<std::uint64_t, 2>;

inline ByteVector load_vector(const char* from) {
  ByteVector bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

// Decodes the 81 bytes at `text`. False, with `grid` spoiled, unless each is a digit or '.'.
inline bool decode_classic(const char* text, Grid& grid) {
  ByteVector is_cell = ~ByteVector{};
#pragma GCC unroll 6
  for (const int at : {0, 16, 32, 48, 64, kCells - 16}) {
    const ByteVector bytes = load_vector(text + at);
    const ByteVector digits = (bytes - '0') & ~ByteVector(bytes == '.');
    is_cell &= ByteVector(digits <= 9);
    std::memcpy(&grid[at], &digits, sizeof digits);
  }
  const auto halves = std::bit_cast<VectorHalves>(is_cell);
  return (halves[0] & halves[1]) == ~std::uint64_t{0};
}

// The first of the `wanted` bytes from `text` on. One must be there, with 15 readable bytes after.
template <class... Chars>
const char* find_any(const char* text, Chars... wanted) {
  static_assert(std::endian::native == std::endian::little);
  for (;; text += sizeof(ByteVector)) {
    const ByteVector bytes = load_vector(text);
    const auto hits =
        std::bit_cast<VectorHalves>(((bytes == static_cast<std::uint8_t>(wanted)) | ...));
    if ((hits[0] | hits[1]) == 0) continue;
    return text + (hits[0] != 0 ? std::countr_zero(hits[0]) : 64 + std::countr_zero(hits[1])) / 8;
  }
}

}  // namespace bitdoku
