// The readers' inner loops, on the 16-byte vectors that every x86-64 and AArch64 processor has.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "bytes/wide_vectors.hpp"
#include "core/grid.hpp"

namespace bitdoku::io {

inline constexpr int kVectorSize = 16;
using ByteVector = std::uint8_t __attribute__((vector_size(kVectorSize)));
using VectorHalves = std::array<std::uint64_t, 2>;

static_assert(std::endian::native == std::endian::little);

inline ByteVector load_vector(const char* from) {
  ByteVector bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

// The result of a comparison of two vectors, as a bit for each byte, the first byte lowest.
template <class Matches>
std::uint64_t portable_bits_of(Matches matches) {
  // Byte i keeps bit i, and the multiplication adds up the eight bytes in the highest.
  const auto gather = [](std::uint64_t half) {
    return (half & 0x8040201008040201) * 0x0101010101010101 >> 56;
  };
  const auto halves = std::bit_cast<VectorHalves>(matches);
  return gather(halves[0]) | gather(halves[1]) << 8;
}

template <class Matches>
std::uint64_t bits_of(Matches matches) {
#ifdef BITDOKU_WIDE
  return static_cast<unsigned>(_mm_movemask_epi8(reinterpret_cast<__m128i>(matches)));
#else
  return portable_bits_of(matches);
#endif
}

// Decodes the 81 bytes at `text`. False, with `grid` spoiled, unless each is a digit or '.'.
inline bool decode_classic(const char* text, Grid& grid) {
  ByteVector highest{};
#pragma GCC unroll 6
  for (const int at : {0, 16, 32, 48, 64, kCells - 16}) {
    const ByteVector bytes = load_vector(text + at);
    const ByteVector digits = (bytes - '0') & ~ByteVector(bytes == '.');
    highest = digits > highest ? digits : highest;
    std::memcpy(&grid[at], &digits, sizeof digits);
  }
  const auto halves = std::bit_cast<VectorHalves>(highest <= 9);
  return (halves[0] & halves[1]) == ~std::uint64_t{0};
}

inline bool decode_classic(std::string_view text, Grid& grid) {
  return text.size() == kCells && decode_classic(&text.front(), grid);
}

#ifdef BITDOKU_WIDE
struct WideDecoder {
  BITDOKU_WIDE bool operator()(const char* text, Grid& grid) const {
    __m256i highest = _mm256_setzero_si256();
    for (const int at : {0, 32, kCells - 32}) {
      const __m256i bytes = load_wide(text + at);
      const __m256i digits = _mm256_andnot_si256(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('.')),
                                                 _mm256_xor_si256(bytes, _mm256_set1_epi8('0')));
      highest = _mm256_max_epu8(highest, digits);
      store_wide(&grid[at], digits);
    }
    // The top bit shows anything above 9.
    return _mm256_movemask_epi8(_mm256_adds_epu8(highest, _mm256_set1_epi8(127 - 9))) == 0;
  }
};
#endif

// The same for the digits of a grid of side 4 to 9, which fill the start of `grid`.
struct SmallGridDecoder {
  int side;

  bool operator()(const char* text, Grid& grid) const {
    ByteVector highest{};
    const auto decode_from = [&](int at) {
      const ByteVector bytes = load_vector(text + at);
      const ByteVector digits = (bytes - '0') & ~ByteVector(bytes == '.');
      highest = digits > highest ? digits : highest;
      std::memcpy(&grid[at], &digits, sizeof digits);
    };
    const int last = side * side - kVectorSize;
    for (int at = 0; at < last; at += kVectorSize) decode_from(at);
    decode_from(last);
    return bits_of(highest > static_cast<std::uint8_t>(side)) == 0;
  }
};

// Runs `loop(decode)`, compiled for this CPU, where `decode` does as decode_classic().
void with_classic_decoder(auto loop) {
#ifdef BITDOKU_WIDE
  if (has_wide_vectors()) return run_wide([&] { loop(WideDecoder{}); });
#endif
  loop([](const char* text, Grid& grid) { return decode_classic(text, grid); });
}

// How many bytes at `text` come before one of the `wanted`; 16 if none of the first 16 is one.
template <class... Chars>
int count_before(const char* text, Chars... wanted) {
  const ByteVector bytes = load_vector(text);
  const std::uint64_t hits = bits_of(((bytes == static_cast<std::uint8_t>(wanted)) | ...));
  return std::countr_zero(hits | 1 << kVectorSize);
}

// The first of the `wanted` bytes from `text` on. One must be there, with 15 readable bytes after.
template <class... Chars>
const char* find_any(const char* text, Chars... wanted) {
  for (;; text += kVectorSize) {
    if (const int count = count_before(text, wanted...); count < kVectorSize) return text + count;
  }
}

// Whether one of the `wanted` is among the first `size` bytes, which have 15 readable bytes after.
template <class... Chars>
bool has_any(const char* text, std::size_t size, Chars... wanted) {
  for (std::size_t at = 0; at < size; at += kVectorSize) {
    if (const int count = count_before(text + at, wanted...); count < kVectorSize) {
      return at + count < size;
    }
  }
  return false;
}

}  // namespace bitdoku::io
