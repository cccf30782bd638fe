#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "analysis/geometry.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

// A digit in a cell, as the number of its bit in a ClueSet. Clues sort by cell, then by digit.
//
//   word 0                                       word 1
//   bit 0 .. 8 | 9 .. 17 | ... | 54 .. 62 | 63   64 .. 72 | ...
//     cell 0     cell 1          cell 6    spare  cell 7
class PackedClue {
 public:
  static constexpr int kCellsInWord = 7;
  static constexpr int kWords = (kCells + kCellsInWord - 1) / kCellsInWord;
  static constexpr int kBits = 64 * kWords;

  constexpr explicit PackedClue(int bit) : bit_(bit) {}
  constexpr PackedClue(int cell, int digit)
      : bit_(64 * (cell / kCellsInWord) + kSide * (cell % kCellsInWord) + digit - 1) {}

  constexpr unsigned bit() const { return bit_; }
  constexpr int cell() const { return bit_ / 64 * kCellsInWord + bit_ % 64 / kSide; }
  constexpr int digit() const { return bit_ % 64 % kSide + 1; }

 private:
  std::uint16_t bit_;
};

class ClueSet {
 public:
  // The clues in the blank ones of `cells` that clash with no given.
  static ClueSet allowed_by(const Grid& puzzle, CellSet cells) {
    std::array<unsigned, kUnitCount> given{};
    for (int cell = 0; cell < kCells; ++cell) {
      for (const int unit : kGeometry.cell_units[cell]) given[unit] |= 1U << puzzle[cell] >> 1;
    }
    ClueSet set;
    for_each_bit(cells, [&](int cell) {
      std::uint64_t digits = puzzle[cell] == 0 ? (1U << kSide) - 1 : 0;
      for (const int unit : kGeometry.cell_units[cell]) digits &= ~given[unit];
      const unsigned first = PackedClue(cell, 1).bit();
      set.words_[first / 64] |= digits << first % 64;
    });
    return set;
  }

  // The 81 clues of a full grid.
  static ClueSet of(const Grid& solution) {
    ClueSet set;
#pragma GCC unroll 81
    for (int cell = 0; cell < kCells; ++cell) {
      const unsigned first = PackedClue(cell, 1).bit();
      set.words_[first / 64] |= std::uint64_t{1} << (first % 64 + solution[cell] - 1);
    }
    return set;
  }

  bool is_empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }

  void remove(PackedClue clue) {
    words_[clue.bit() / 64] &= ~(std::uint64_t{1} << clue.bit() % 64);
  }
  void remove(const ClueSet& other) {
    for (int word = 0; word < PackedClue::kWords; ++word) words_[word] &= ~other.words_[word];
  }
  void keep_only(const ClueSet& other) {
    for (int word = 0; word < PackedClue::kWords; ++word) words_[word] &= other.words_[word];
  }

  // Removes and returns the first clue from bit `start` on, going round.
  std::optional<PackedClue> take(unsigned start) {
    unsigned word = start / 64;
    std::uint64_t bits = words_[word] & ~std::uint64_t{0} << start % 64;
    for (int looked = 0; bits == 0; ++looked) {
      if (looked == PackedClue::kWords) return std::nullopt;
      word = word + 1 == PackedClue::kWords ? 0 : word + 1;
      bits = words_[word];
    }
    words_[word] ^= bits & -bits;
    return PackedClue(static_cast<int>(64 * word) + std::countr_zero(bits));
  }

  // In ascending order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int word = 0; word < PackedClue::kWords; ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
        visit(PackedClue(64 * word + std::countr_zero(bits)));
      }
    }
  }

 private:
  std::array<std::uint64_t, PackedClue::kWords> words_{};
};

}  // namespace bitdoku::engine
