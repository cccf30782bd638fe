// The deductions. Each is straight-line logic that runs on every lane at once.
#pragma once

#include "bitslice/board.hpp"
#include "bitslice/number.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// Keeps only the triads that lie in a whole configuration, which finds locked candidates and
// hidden singles. Returns the lanes where one is left.
BITDOKU_INLINE Plane keep_configurations(const BandTriads& from, BandTriads& to) {
  Plane configurations[kConfigurations];
  to_configurations(from, configurations);
  to_triads(configurations, to);
  return any_of(to[0]);
}

// Where the digit is known to lie in one line of a box, it leaves the other two.
BITDOKU_INLINE Trio without_rivals(const Trio& lines, const Trio& forced) {
  return {unless_either(lines[0], forced[1], forced[2]),
          unless_either(lines[1], forced[0], forced[2]),
          unless_either(lines[2], forced[0], forced[1])};
}

// ---- The sweep: one digit at a time ----

// A triad stays if it crosses one of the digit's other triads in a vacant cell. Returns the lanes
// that lose one.
template <Axis kAxis, class Marks>
BITDOKU_INLINE Plane narrow_band(Board& board, const Marks& marks, int digit, int band) {
  BandTriads& triads = board.triads[kAxis][digit][band];
  BandTriads supported;
  Plane narrowed = kNoLanes;
  BITDOKU_UNROLL for (int box = 0; box < 3; ++box) {
    const Trio crossers = in_registers(board.triads[crossing(kAxis)][digit][box][band]);
    const Plane open = board.open[digit][box_in(kAxis, band, box)];
    BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
      const Plane support =
          meet(crossers, usable_cells<kAxis>(board, marks, digit, band, box, line));
      supported[box][line] = unless_only(triads[box][line], open, support);
      narrowed |= triads[box][line] ^ supported[box][line];
    }
  }
  board.alive &= keep_configurations(supported, triads);
  return narrowed;
}

// A digit with one triad left each way in a box is placed where they cross. Calls
// `take(cell, across, down)` on each cell of the box, and returns the lanes where the digit is
// open.
template <class Take>
BITDOKU_INLINE Plane find_placement(Board& board, int digit, int band, int stack, Take take) {
  const Trio across = in_registers(board.across(digit, band, stack));
  const Trio down = in_registers(board.down(digit, band, stack));
  const Plane open = two_of(across) | two_of(down);
  BITDOKU_UNROLL for (int row = 0; row < 3; ++row) {
    BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
      take(cell_in(kAcross, band, stack, row, column), and_not(across[row], open), down[column]);
    }
  }
  return open;
}

BITDOKU_INLINE void place_digit(Board& board, int digit) {
  const auto take = [&](int cell, Plane across, Plane down) {
    board.vacant[cell] = unless_both(board.vacant[cell], across, down);
  };
  Plane advanced = board.advanced, unfinished = board.unfinished;
  for (int band = 0; band < 3; ++band) {
    BITDOKU_UNROLL for (int stack = 0; stack < 3; ++stack) {
      Plane& open = board.open[digit][3 * band + stack];
      const Plane still_open = find_placement(board, digit, band, stack, take);
      advanced |= and_not(open, still_open);
      unfinished |= open = still_open;
    }
  }
  board.advanced = advanced;
  board.unfinished = unfinished;
}

// Each step sees what the steps before it found, so one sweep follows long chains. The bands down
// are narrowed last, by the final bands across, so a digit is only ever placed in a vacant cell.
//
// With kWatchful, returns the lanes that another sweep would leave as they are.
template <bool kWatchful = false, class Marks>
[[gnu::noinline]] Plane sweep(Board& board, const Marks& marks) {
  board.advanced = board.unfinished = kNoLanes;
  Plane unsettled = kNoLanes;
  for (int digit = 0; digit < kSide; ++digit) {
    for (int band = 0; band < 3; ++band) narrow_band<kAcross>(board, marks, digit, band);
    for (int band = 0; band < 3; ++band) unsettled |= narrow_band<kDown>(board, marks, digit, band);
    place_digit(board, digit);
  }
  return kWatchful ? ~(unsettled | board.advanced) : kNoLanes;
}

// Works out `vacant` and `open`, which a Node does not store. A branch may have placed a digit in
// a cell that it cannot have.
template <class Marks>
[[gnu::noinline]] void recall_placements(Board& board, const Marks& marks) {
  Plane clash = kNoLanes;
  for (int box = 0; box < kSide; ++box) {
    const int band = box / 3, stack = box % 3;
    BITDOKU_UNROLL for (int i = 0; i < 9; ++i) {
      board.vacant[cell_in(kAcross, band, stack, i / 3, i % 3)] = ~kNoLanes;
    }
    for (int digit = 0; digit < kSide; ++digit) {
      board.open[digit][box] =
          find_placement(board, digit, band, stack, [&](int cell, Plane across, Plane down) {
            const Plane here = across & down;
            clash |= and_not(here, marks.allow(board.vacant[cell], cell, digit));
            board.vacant[cell] = and_not(board.vacant[cell], here);
          });
    }
  }
  board.alive = and_not(board.alive, clash);
}

[[gnu::noinline]] inline Number<7> count_vacant_cells(const Board& board) {
  return count_planes<kCells>([&](int cell) { return board.vacant[cell]; });
}

// ---- Counting: one box at a time ----

// Returns the lanes where the cell has one candidate. With none, it is a contradiction.
template <class Marks>
BITDOKU_INLINE Plane has_one_candidate(Board& board, const Marks& marks, int band, int stack,
                                       int row, int column) {
  const auto candidate = [&](int digit) {
    return marks.allow(
        board.across(digit, band, stack)[row] & board.down(digit, band, stack)[column],
        cell_in(kAcross, band, stack, row, column), digit);
  };
  Trio any, two;
  BITDOKU_UNROLL for (int i = 0; i < 3; ++i) {
    const Trio three = {candidate(3 * i), candidate(3 * i + 1), candidate(3 * i + 2)};
    any[i] = any_of(three), two[i] = two_of(three);
  }
  board.alive &= any_of(any);
  return ~(any_of(two) | two_of(any));
}

// A cell with one candidate takes it.
template <class Marks>
BITDOKU_INLINE void find_naked_singles(Board& board, const Marks& marks, int band, int stack) {
  Trio single[3];
  BITDOKU_KEEP_LOOP for (int row = 0; row < 3; ++row) {
    BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
      single[row][column] = has_one_candidate(board, marks, band, stack, row, column);
    }
  }
  for (int digit = 0; digit < kSide; ++digit) {
    Trio &across = board.across(digit, band, stack), &down = board.down(digit, band, stack);
    Trio rows = {}, columns = {};
    BITDOKU_UNROLL for (int row = 0; row < 3; ++row) {
      BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
        const int cell = cell_in(kAcross, band, stack, row, column);
        const Plane hit =
            all_of(across[row], down[column], marks.allow(single[row][column], cell, digit));
        rows[row] |= hit;
        columns[column] |= hit;
      }
    }
    across = without_rivals(across, rows);
    down = without_rivals(down, columns);
  }
}

template <class Marks>
[[gnu::noinline]] void find_naked_singles(Board& board, const Marks& marks) {
  for (int box = 0; box < kSide; ++box) find_naked_singles(board, marks, box / 3, box % 3);
}

struct AtLeast {
  Plane three, four;
};

// How many of the planes `at(0)` to `at(8)` are set.
template <class At>
BITDOKU_INLINE AtLeast count_nine(At at) {
  const Sum a = add(at(0), at(1), at(2)), b = add(at(3), at(4), at(5)),
            c = add(at(6), at(7), at(8));
  const Sum ones = add(a.ones, b.ones, c.ones);
  const Plane one_two = any_of(a.twos, b.twos, c.twos);
  const Plane four = or_both(two_of(a.twos, b.twos, c.twos), one_two, ones.twos);
  return {or_both(four, one_two | ones.twos, ones.ones), four};
}

// A triad holds exactly three digits. If only three can lie in it, they all do; if three can lie
// nowhere else in the box, no other does.
BITDOKU_INLINE void count_triads(Board& board, int axis, int band, int box) {
  const auto lines = [&](int digit) -> Trio& { return board.triads[axis][digit][band][box]; };
  Plane loose[kSide];
  BITDOKU_UNROLL for (int digit = 0; digit < kSide; ++digit) loose[digit] = two_of(lines(digit));
  Trio tight, full;
  for (int line = 0; line < 3; ++line) {
    const AtLeast possible = count_nine([&](int digit) { return lines(digit)[line]; });
    const AtLeast confined =
        count_nine([&](int digit) { return and_not(lines(digit)[line], loose[digit]); });
    board.alive &= and_not(possible.three, confined.four);
    tight[line] = ~possible.four;
    full[line] = confined.three;
  }
  for (int digit = 0; digit < kSide; ++digit) {
    Trio kept, forced;
    BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
      kept[line] = unless_both(lines(digit)[line], loose[digit], full[line]);
      forced[line] = lines(digit)[line] & tight[line];
    }
    lines(digit) = without_rivals(kept, forced);
  }
}

[[gnu::noinline]] inline void count_triads(Board& board) {
  for (int band = 0; band < kBands; ++band) {
    for (int box = 0; box < 3; ++box) count_triads(board, band / 3, band % 3, box);
  }
}

}  // namespace bitdoku::engine::BITDOKU_BUILD
