// A search node for each lane, as planes: the form in which nodes are propagated.
#pragma once

#include "bitslice/node.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// Where one digit may lie in one band: [box][line].
using BandTriads = Trio[3];

// A digit may lie in a cell if it may lie in both of the cell's triads and no other digit has
// taken the cell. Every deduction made here removes a triad or takes a cell, so the 729 candidates
// are never stored.
//
//               down[0]  down[1]  down[2]
//   across[0]      .        .        .
//   across[1]      .      cell       .          one digit in one box
//   across[2]      .        .        .
struct alignas(64) Board {
  BandTriads triads[2][kSide][3];  // [axis][digit][band]
  Plane vacant[kCells];            // no digit is placed in the cell
  Plane open[kSide][kSide];        // [digit][box]: the digit is not yet placed in the box

  Plane alive;       // no contradiction so far
  Plane unfinished;  // some digit is still open somewhere
  Plane advanced;    // the last sweep placed a digit

  // Straight after a sweep, these are the verdicts.
  Plane solved() const { return and_not(alive, unfinished); }
  Plane undecided() const { return alive & unfinished; }

  Trio& across(int digit, int band, int stack) { return triads[kAcross][digit][band][stack]; }
  Trio& down(int digit, int band, int stack) { return triads[kDown][digit][stack][band]; }
};

// The cell at `position` along a triad.
constexpr int cell_in(Axis axis, int band, int box, int line, int position) {
  return axis == kAcross ? 27 * band + 3 * box + 9 * line + position
                         : 27 * box + 3 * band + 9 * position + line;
}

constexpr int box_in(Axis axis, int band, int box) {
  return axis == kAcross ? 3 * band + box : 3 * box + band;
}

// Candidates that a root rules out one by one, which triads cannot express. Code that looks at a
// cell takes one of these two as a template argument, so that plain grids pay nothing for them.
struct NoMarks {
  BITDOKU_INLINE Plane allow(Plane lanes, int /*cell*/, int /*digit*/) const { return lanes; }
};

struct alignas(64) PencilMarks {
  static constexpr int kPieces = sizeof(CandidateSet) / kBlockBytes;

  Plane planes[kPieces * kBlockBits];

  BITDOKU_INLINE Plane allow(Plane lanes, int cell, int digit) const {
    return lanes & planes[kSide * cell + digit];
  }

  // Lane i gets sets[chosen[i]].
  [[gnu::noinline]] void load(const CandidateSet* sets, const std::uint32_t* chosen) {
    for (int index = 0; index < kBlockBits; ++index) {
      BITDOKU_UNROLL for (int piece = 0; piece < kPieces; ++piece) {
        planes[kBlockBits * piece + index] = gather_rows(
            index, [=](int lane) { return &sets[chosen[lane]].bytes[kBlockBytes * piece]; });
      }
    }
    for (int piece = 0; piece < kPieces; ++piece) transpose(planes + kBlockBits * piece);
  }
};

// The cells of a triad that are vacant and allow the digit.
template <Axis kAxis, class Marks>
BITDOKU_INLINE Trio usable_cells(const Board& board, const Marks& marks, int digit, int band,
                                 int box, int line) {
  Trio cells;
  BITDOKU_UNROLL for (int position = 0; position < 3; ++position) {
    const int cell = cell_in(kAxis, band, box, line, position);
    cells[position] = marks.allow(board.vacant[cell], cell, digit);
  }
  return cells;
}

// ---- Between triads and configurations ----

BITDOKU_INLINE void to_configurations(const BandTriads& triads, Plane* configurations) {
  BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
    const int next = (line + 1) % 3, last = (line + 2) % 3;
    configurations[line] = all_of(triads[0][line], triads[1][next], triads[2][last]);
    configurations[3 + line] = all_of(triads[0][line], triads[1][last], triads[2][next]);
  }
}

BITDOKU_INLINE void to_triads(const Plane* configurations, BandTriads& triads) {
  BITDOKU_UNROLL for (int box = 0; box < 3; ++box) {
    BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
      triads[box][line] =
          configurations[rising_through(box, line)] | configurations[falling_through(box, line)];
    }
  }
}

// Sets the triads, and nothing else. Spoils `rows`.
[[gnu::noinline]] inline void load_nodes(NodeRows& rows, Board& board) {
  for (int band = 0; band < kBands; ++band) {
    Plane* word = rows.vectors() + 64 * band;
    if (band % 2 == 0) transpose(word);
    for (int digit = 0; digit < kSide; ++digit) {
      Plane configurations[kConfigurations];
      BITDOKU_UNROLL for (int i = 0; i < kConfigurations; ++i) {
        configurations[i] = word[kConfigurations * digit + i];
      }
      to_triads(configurations, board.triads[band / 3][digit][band % 3]);
    }
  }
}

// Eight planes for the notes of bands 0 and 1 of a Node.
struct Notes {
  Plane bits[2][8];
};

[[gnu::noinline]] inline void store_nodes(const Board& board, const Notes& notes, NodeRows& rows) {
  for (int band = 0; band < kBands; ++band) {
    Plane* word = rows.vectors() + 64 * band;
    for (int digit = 0; digit < kSide; ++digit) {
      const BandTriads& stored = board.triads[band / 3][digit][band % 3];
      const BandTriads triads = {stored[0], stored[1], stored[2]};
      to_configurations(triads, word + kConfigurations * digit);
    }
    if (band < 2) {
      BITDOKU_UNROLL for (int i = 0; i < 8; ++i) word[Node::kNoteBit + i] = notes.bits[band][i];
    }
    if (band % 2 == 1) transpose(word - 64);
  }
}

}  // namespace bitdoku::engine::BITDOKU_BUILD
