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

  Plane* vectors() { return vectors_; }

  void get(unsigned lane, Node& node) const {
    for (int band = 0; band < kBands; band += 2) {
      std::memcpy(&node.bands[band], bytes() + offset(lane, band), kBlockBytes);
    }
  }

  void set(unsigned lane, const Node& node) {
    for (int band = 0; band < kBands; band += 2) {
      std::memcpy(bytes() + offset(lane, band), &node.bands[band], kBlockBytes);
    }
  }

  std::uint64_t band(unsigned lane, unsigned band) const {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes() + offset(lane, band), sizeof word);
    return word;
  }

  void set_band(unsigned lane, unsigned band, std::uint64_t word) {
    std::memcpy(bytes() + offset(lane, band), &word, sizeof word);
  }

  void set_note(unsigned lane, unsigned band, std::uint8_t note) {
    bytes()[offset(lane, band) + Node::kNoteBit / 8] = note;
  }

  unsigned note(unsigned lane, unsigned band) const {
    return bytes()[offset(lane, band) + Node::kNoteBit / 8];
  }

 private:
  static std::size_t offset(std::size_t lane, std::size_t band) {
    return (band / 2 * kBlockBits + lane % kBlockBits) * sizeof(Plane) +
           lane / kBlockBits * kBlockBytes + band % 2 * sizeof(std::uint64_t);
  }

  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(vectors_); }
  const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(vectors_); }

  alignas(64) Plane vectors_[kPlanes];
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
