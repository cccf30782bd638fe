// Between grids, a byte for each cell, and the board.
//
// A cell needs four bits, so two runs of 16 cells share each piece that is transposed:
//
//                  piece 0     piece 1     piece 2
//   low nibbles    0 ... 15    32 ... 47   64 ... 79
//   high nibbles   16 ... 31   48 ... 63   65 ... 80, of which only 80 is used
#pragma once

#include "bitslice/propagation.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// The binary digits of every cell's value.
class CellValues {
 public:
  // Both take kLanes grids. Values above 15 are read as 15.
  [[gnu::noinline]] void read(const Grid* grids) {
    for (int index = 0; index < kBlockBits; ++index) {
      const auto run = [=](int first) {
        const auto bytes =
            PlaneBytes(gather_rows(index, [=](int lane) { return &grids[lane][first]; }));
        const auto most = PlaneBytes(in_every_byte(15));
        return Plane(bytes < most ? bytes : most);
      };
      BITDOKU_UNROLL for (int piece = 0; piece < kPieces; ++piece) {
        planes_[kBlockBits * piece + index] = run(low_run(piece)) | run(high_run(piece)) << 4;
      }
    }
    transpose_pieces();
  }

  [[gnu::noinline]] void write(Grid* grids) {
    transpose_pieces();
    for (int index = 0; index < kBlockBits; ++index) {
      const auto run = [=](int first, Plane nibbles) {
        scatter_rows(index, nibbles & in_every_byte(15),
                     [=](int lane) { return &grids[lane][first]; });
      };
      BITDOKU_UNROLL for (int piece = 0; piece < kPieces; ++piece) {
        const Plane nibbles = planes_[kBlockBits * piece + index];
        run(high_run(piece), nibbles >> 4);
        run(low_run(piece), nibbles);
      }
    }
  }

  // Four planes, lowest bit first.
  Plane* bits(int cell) {
    if (cell == kCells - 1) return planes_ + kPieces * kBlockBits - 4;
    const unsigned index = cell;
    return planes_ + index / 32 * kBlockBits + index % 16 * 8 + index / 16 % 2 * 4;
  }

 private:
  static constexpr int kPieces = 3;

  static int low_run(int piece) { return 32 * piece; }
  static int high_run(int piece) { return std::min(32 * piece + 16, kCells - 16); }

  void transpose_pieces() {
    for (int piece = 0; piece < kPieces; ++piece) transpose(planes_ + kBlockBits * piece);
  }

  alignas(64) Plane planes_[kPieces * kBlockBits];
};

// Enters the givens of one box. A value above 9 is a contradiction.
BITDOKU_INLINE void enter_givens(CellValues& values, Board& board, int band, int stack) {
  // A value v is low[v % 4] & high[v / 4].
  Plane low[4][3][3], high[3][3][3];  // [part of the value][row][column]
  for (int row = 0; row < 3; ++row) {
    BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
      const int cell = cell_in(kAcross, band, stack, row, column);
      const Plane* bit = values.bits(cell);
      const Plane one = bit[0], two = bit[1], four = bit[2], eight = bit[3];
      low[0][row][column] = ~(one | two), low[1][row][column] = and_not(one, two);
      low[2][row][column] = and_not(two, one), low[3][row][column] = one & two;
      high[0][row][column] = ~(four | eight);
      high[1][row][column] = four, high[2][row][column] = eight;
      board.vacant[cell] = low[0][row][column] & high[0][row][column];
      board.alive = unless_both(board.alive, eight, two | four);
    }
  }
  for (int digit = 0; digit < kSide; ++digit) {
    const auto &lows = low[(digit + 1) % 4], &highs = high[(digit + 1) / 4];
    Trio rows = {}, columns = {};
    BITDOKU_UNROLL for (int row = 0; row < 3; ++row) {
      BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
        const Plane given = lows[row][column] & highs[row][column];
        rows[row] |= given;
        columns[column] |= given;
      }
    }
    const Trio anywhere = {~kNoLanes, ~kNoLanes, ~kNoLanes};
    board.across(digit, band, stack) = without_rivals(anywhere, rows);
    board.down(digit, band, stack) = without_rivals(anywhere, columns);
    board.open[digit][3 * band + stack] = ~any_of(rows);
  }
}

[[gnu::noinline]] inline void enter_givens(CellValues& values, Board& board) {
  for (int box = 0; box < kSide; ++box) enter_givens(values, board, box / 3, box % 3);
  // A sweep narrows each band across by the bands down, so these are worth settling first.
  for (int digit = 0; digit < kSide; ++digit) {
    for (BandTriads& band : board.triads[kDown][digit]) keep_configurations(band, band);
  }
}

// Every digit may lie everywhere.
inline void clear_board(Board& board) {
  std::memset(static_cast<void*>(board.triads), 0xff, sizeof board.triads);
  std::memset(board.vacant, 0xff, sizeof board.vacant);
  std::memset(board.open, 0xff, sizeof board.open);
}

// Meaningful in solved lanes only.
[[gnu::noinline]] inline void extract_solutions(Board& board, CellValues& values) {
  for (int line = 0; line < 3 * kSide; ++line) {
    const int band = line / 9, row = line / 3 % 3, stack = line % 3;
    BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
      Plane bits[4] = {};
      BITDOKU_UNROLL for (int digit = 0; digit < kSide; ++digit) {
        const Plane here =
            board.across(digit, band, stack)[row] & board.down(digit, band, stack)[column];
        BITDOKU_UNROLL for (int bit = 0; bit < 4; ++bit) {
          if ((digit + 1) >> bit & 1) bits[bit] |= here;
        }
      }
      Plane* out = values.bits(3 * line + column);
      BITDOKU_UNROLL for (int bit = 0; bit < 4; ++bit) out[bit] = bits[bit];
    }
  }
}

}  // namespace bitdoku::engine::BITDOKU_BUILD
