// A search node of one puzzle, and the conversions from roots and to solutions.
#pragma once

#include "single/boxes.hpp"

namespace bitdoku::engine::single::BITDOKU_BUILD {

enum Axis : int { kAcross, kDown };

// The digits that may lie in each triad, which is the three cells that a line shares with a box.
//
//               down[0]  down[1]  down[2]
//   across[0]      .        .        .
//   across[1]      .      cell       .          every digit in every box
//   across[2]      .        .        .
struct Node {
  Trio across, down;

  // The digits that have more than one triad left, either way. The others are placed.
  BITDOKU_INLINE Boxes open() const { return two_of(across) | two_of(down); }
};

// The digits that the root allows in each cell: [row][column] of the boxes.
using Marks = Trio[3];

// The set of the box that is kSteps further along the band.
template <Axis kAxis, int kSteps>
BITDOKU_INLINE Boxes further(Boxes boxes) {
  return kAxis == kAcross ? from_right<kSteps>(boxes) : from_below<kSteps>(boxes);
}

constexpr int cell_at(int band, int stack, int row, int column) {
  return 27 * band + 3 * stack + 9 * row + column;
}

// A value above 9 allows nothing.
BITDOKU_INLINE Word allowed_in(const Grid& puzzle, int cell) {
  static constexpr std::uint16_t kAllowed[256] = {0x1ff, 1, 2, 4, 8, 16, 32, 64, 128, 256};
  return kAllowed[puzzle[cell]];
}

BITDOKU_INLINE Word allowed_in(const CandidateSet& root, int cell) { return root.digits(cell); }

template <class Root>
void read_marks(const Root& root, Marks& marks) {
  for (int row = 0; row < 3; ++row) {
    BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
      Word words[3] = {};
      BITDOKU_UNROLL for (int box = 0; box < kSide; ++box) {
        const int band = box / 3, stack = box % 3;
        words[band] |= allowed_in(root, cell_at(band, stack, row, column)) << kFieldBits * stack;
      }
      marks[row][column] = Boxes{words[0], words[1], words[2], 0};
    }
  }
}

inline void write_solution(const Node& solved, Grid& solution) {
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const Boxes digits = solved.across[row] & solved.down[column];
      BITDOKU_UNROLL for (int box = 0; box < kSide; ++box) {
        const int band = box / 3, stack = box % 3;
        solution[cell_at(band, stack, row, column)] =
            1 + std::countr_zero(Word{digits[band]} >> kFieldBits * stack);
      }
    }
  }
}

}  // namespace bitdoku::engine::single::BITDOKU_BUILD
