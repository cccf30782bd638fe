// Text as masks with a bit for each byte, the first byte lowest.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "cells/byte_vectors.hpp"

namespace bitdoku::io::json {

// The result of a comparison of two vectors, as 16 bits.
template <class Matches>
std::uint64_t bits_of(Matches matches) {
#if defined(__SSE2__)
  return static_cast<unsigned>(_mm_movemask_epi8(reinterpret_cast<__m128i>(matches)));
#else
  // Byte i keeps bit i, and the multiplication adds up the eight bytes in the highest.
  const auto gather = [](std::uint64_t half) {
    return (half & 0x8040201008040201) * 0x0101010101010101 >> 56;
  };
  const auto halves = std::bit_cast<VectorHalves>(matches);
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

class Block {
 public:
  static constexpr std::size_t kSize = 64;

  explicit Block(const char* bytes) : bytes_(bytes) {}

  // The bytes for which `test`, a comparison of a vector, holds.
  template <class Test>
  std::uint64_t where(Test test) const {
    const auto part = [&](int at) { return bits_of(test(load_vector(bytes_ + at))) << at; };
    return part(0) | part(16) | part(32) | part(48);
  }

 private:
  const char* bytes_;
};

// Bit i is the parity of bits 0 to i. Of the quotes, that gives the bytes inside strings:
//
//   text    {"ab": "c"}
//   quotes  .1..1..1.1.
//   parity  .111...11..
constexpr std::uint64_t running_parity(std::uint64_t bits) {
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

}  // namespace bitdoku::io::json
