// 64 bytes of text as masks with a bit for each byte, the first byte lowest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace bitdoku::json {

class Block {
 public:
  static constexpr std::size_t kSize = 64;
  using Vector = signed char __attribute__((vector_size(16)));

  explicit Block(const char* bytes) : bytes_(bytes) {}

  // The bytes for which `test`, a comparison of 16 at once, holds.
  template <class Test>
  std::uint64_t where(Test test) const {
    return bits_of(test(part(0))) | bits_of(test(part(1))) << 16 | bits_of(test(part(2))) << 32 |
           bits_of(test(part(3))) << 48;
  }

 private:
  Vector part(std::size_t index) const {
    Vector bytes;
    std::memcpy(&bytes, bytes_ + index * sizeof bytes, sizeof bytes);
    return bytes;
  }

  template <class Matches>
  static std::uint64_t bits_of(Matches matches) {
#if defined(__SSE2__)
    return static_cast<unsigned>(_mm_movemask_epi8(reinterpret_cast<__m128i>(matches)));
#else
    // Byte i keeps bit i, and the multiplication adds up the eight bytes in the highest.
    const auto gather = [](std::uint64_t half) {
      return (half & 0x8040201008040201) * 0x0101010101010101 >> 56;
    };
    std::uint64_t halves[2];
    std::memcpy(halves, &matches, sizeof halves);
    return gather(halves[0]) | gather(halves[1]) << 8;
#endif
  }

  const char* bytes_;
};

// Bit i is the parity of bits 0 to i. Of the quotes, that gives the bytes inside strings:
//
//   text    {"ab": "c"}
//   quotes  .1..1..1.1.
//   parity  .111...11..
constexpr std::uint64_t running_parity(std::uint64_t bits) {
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

}  // namespace bitdoku::json
