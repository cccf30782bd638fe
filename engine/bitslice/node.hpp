// A search node as a row: the form in which it is stacked, queued and split.
#pragma once

#include "bitslice/transpose.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// A band is three boxes in a line: three lie across the grid and three lie down it. A triad is the
// three cells that a line shares with a box. In a band, a digit takes one triad of each box and of
// each line, in one of six configurations:
//
//              0       1       2       3       4       5
//   line 0   x . .   . . x   . x .   x . .   . x .   . . x
//   line 1   . x .   x . .   . . x   . . x   x . .   . x .
//   line 2   . . x   . x .   x . .   . x .   . . x   x . .
//
// Every triad lies in one rising configuration (0 to 2) and one falling configuration (3 to 5).
enum Axis : int { kAcross, kDown };

inline constexpr int kBands = 6;  // across, then down
inline constexpr int kConfigurations = 6;
inline constexpr unsigned kAllConfigurations = 63;

constexpr Axis crossing(Axis axis) { return axis == kAcross ? kDown : kAcross; }
constexpr int rising_through(int box, int line) { return (line + 3 - box) % 3; }
constexpr int falling_through(int box, int line) { return 3 + (line + box) % 3; }

constexpr unsigned configurations_through(int box, int line) {
  return 1U << rising_through(box, line) | 1U << falling_through(box, line);
}

// The configurations that each digit may still take, in a word for each band:
//
//   bit   0 ... 5 | 6 ... 11 | ... | 48 ... 53 | 54 55 | 56 ... 63
//         digit 1   digit 2          digit 9             note
//
// The notes carry the choice of a branch out of the planes.
struct Node {
  static constexpr int kNoteBit = 56;
  static constexpr int kPieces = 3;

  std::uint64_t bands[kBands];

  // Bit 6 * digit is set where a digit may lie in the cell.
  std::uint64_t digits_in(int cell) const {
    const int row = row_of(cell), column = column_of(cell);
    return digits_through(row / 3, column / 3, row % 3) &
           digits_through(3 + column / 3, row / 3, column % 3);
  }

  // `shift` is 6 * digit.
  void place(int cell, int shift) {
    const int row = row_of(cell), column = column_of(cell);
    keep(row / 3, shift, configurations_through(column / 3, row % 3));
    keep(3 + column / 3, shift, configurations_through(row / 3, column % 3));
  }

  // What is left of `root` under this node.
  CandidateSet candidates(const CandidateSet& root) const {
    CandidateSet allowed = root;
    for (int cell = 0; cell < kCells; ++cell) {
      const std::uint64_t here = digits_in(cell);
      unsigned digits = 0;
      for (int digit = 0; digit < kSide; ++digit) digits |= (here >> 6 * digit & 1) << digit;
      allowed.keep_only(cell, digits);
    }
    return allowed;
  }

 private:
  std::uint64_t digits_through(int band, int box, int line) const {
    constexpr std::uint64_t kEveryDigit = 0'01'01'01'01'01'01'01'01'01;
    const std::uint64_t word = bands[band];
    return (word >> rising_through(box, line) | word >> falling_through(box, line)) & kEveryDigit;
  }

  void keep(int band, int shift, unsigned configurations) {
    bands[band] &= ~(std::uint64_t{kAllConfigurations ^ configurations} << shift);
  }
};

// A node for each lane, cut into pieces and laid out as transpose() takes and leaves them.
class NodeRows {
 public:
  static constexpr int kPlanes = Node::kPieces * kBlockBits;

  // From the start of a row to the word of a band.
  static constexpr unsigned offset_of(unsigned band) {
    return band / 2 * kBlockBits * sizeof(Plane) + band % 2 * sizeof(std::uint64_t);
  }

  // The node of one lane.
  class Row {
   public:
    explicit Row(std::uint8_t* start) : start_(start) {}

    void get(Node& node) const {
      for (int band = 0; band < kBands; band += 2) {
        std::memcpy(&node.bands[band], start_ + offset_of(band), kBlockBytes);
      }
    }

    void set(const Node& node) const {
      for (int band = 0; band < kBands; band += 2) {
        std::memcpy(start_ + offset_of(band), &node.bands[band], kBlockBytes);
      }
    }

    std::uint64_t word(std::size_t offset) const {
      std::uint64_t word = 0;
      std::memcpy(&word, start_ + offset, sizeof word);
      return word;
    }

    void set_word(std::size_t offset, std::uint64_t word) const {
      std::memcpy(start_ + offset, &word, sizeof word);
    }

    std::uint8_t& note(unsigned band) const { return start_[offset_of(band) + Node::kNoteBit / 8]; }

   private:
    std::uint8_t* start_;
  };

  Plane* vectors() { return vectors_; }

  Row operator[](std::size_t lane) {
    return Row(reinterpret_cast<std::uint8_t*>(vectors_ + lane % kBlockBits) +
               lane / kBlockBits * kBlockBytes);
  }

 private:
  alignas(64) Plane vectors_[kPlanes];
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
