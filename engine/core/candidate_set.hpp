#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/grid.hpp"

namespace bitdoku {

// The digits that each cell of a 9x9 grid may still hold: the most general root of a search.
//
//   bit   0 ...... 8 | 9 ..... 17 | ... | 720 ... 728 | 729 ... 767
//         cell 0       cell 1             cell 80       spare, zero
//
// Within a cell, and in every `digits` mask here, bit d - 1 stands for digit d.
struct alignas(32) CandidateSet {
  static constexpr unsigned kAllDigits = 0x1ff;
  static_assert(std::endian::native == std::endian::little);

  std::array<std::uint8_t, 96> bytes;

  static CandidateSet everything() {
    CandidateSet set{};
    std::memset(set.bytes.data(), 0xff, 91);
    set.bytes[91] = 1;
    return set;
  }

  static CandidateSet of(const Grid& puzzle) {
    CandidateSet set = everything();
    for (int cell = 0; cell < kCells; ++cell) {
      if (puzzle[cell] != 0) set.keep_only(cell, 1U << (puzzle[cell] - 1));
    }
    return set;
  }

  unsigned digits(int cell) const { return window(cell) >> shift(cell) & kAllDigits; }
  void remove(int cell, unsigned digits) { store(cell, window(cell) & ~(digits << shift(cell))); }
  void add(int cell, unsigned digits) { store(cell, window(cell) | digits << shift(cell)); }
  void keep_only(int cell, unsigned digits) { remove(cell, kAllDigits & ~digits); }

 private:
  // Nine bits at any offset lie within two bytes.
  static unsigned shift(int cell) { return static_cast<unsigned>(kSide * cell) % 8; }
  static unsigned offset(int cell) { return static_cast<unsigned>(kSide * cell) / 8; }

  unsigned window(int cell) const {
    std::uint16_t word = 0;
    std::memcpy(&word, &bytes[offset(cell)], sizeof word);
    return word;
  }

  void store(int cell, unsigned window) {
    const auto word = static_cast<std::uint16_t>(window);
    std::memcpy(&bytes[offset(cell)], &word, sizeof word);
  }
};

}  // namespace bitdoku
