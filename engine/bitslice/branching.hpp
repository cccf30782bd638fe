// The rules for where to branch. Each leaves its choice for every lane in the notes of the node.
#pragma once

#include "bitslice/board.hpp"
#include "bitslice/number.hpp"
#include "bitslice/split.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// The boxes of a band in which a digit has two triads or more, and all three. With 2, 3, 4 and 6
// configurations, 0, 1, 2 and 3 boxes have all three.
struct Spread {
  Trio loose, three;

  BITDOKU_INLINE explicit Spread(const BandTriads& triads) {
    BITDOKU_UNROLL for (int box = 0; box < 3; ++box) {
      const Trio lines = in_registers(triads[box]);
      loose[box] = two_of(lines);
      three[box] = all_of(lines);
    }
  }

  BITDOKU_INLINE Plane undecided() const { return loose[0] | loose[1]; }

  // 3 for two configurations, 2 for three, 1 for more, and 0 for one.
  BITDOKU_INLINE Number<2> fewness() const {
    const Plane over_three = two_of(three);
    return {
        {unless_only(undecided(), any_of(three), over_three), and_not(undecided(), over_three)}};
  }
};

// ---- For small proofs: the variable with the highest score ----

template <int kScoreBits>
using BestVariable = Leader<kScoreBits, kDigitBits + kBandBits>;

template <int kScoreBits>
BITDOKU_INLINE Notes notes_for(const BestVariable<kScoreBits>& best) {
  Notes notes = {};
  BITDOKU_UNROLL for (int i = 0; i < kDigitBits + kBandBits; ++i) {
    notes.bits[0][i] = best.label.bits[i];
  }
  return notes;
}

// How many cells of a box, up to three, lie in two of a digit's triads and yet cannot have it.
template <class Marks>
BITDOKU_INLINE Sum count_blocked(const Board& board, const Marks& marks, int digit, int band,
                                 int stack, const Trio& across, const Trio& down) {
  Trio ones, twos;
  BITDOKU_UNROLL for (int row = 0; row < 3; ++row) {
    const Trio cells = usable_cells<kAcross>(board, marks, digit, band, stack, row);
    const auto blocked = [&](int i) { return both_unless(across[row], down[i], cells[i]); };
    const Sum in_row = add(blocked(0), blocked(1), blocked(2));
    ones[row] = in_row.ones, twos[row] = in_row.twos;
  }
  const Sum sum = add(ones[0], ones[1], ones[2]);
  return {sum.ones, sum.twos | any_of(twos)};
}

struct Impact {
  Sum across, down;
};

// How much the choice of a digit's triad in one box would decide, from 0 to 3. To choose a triad
// with a blocked cell (#) rules out the one that crosses there, so each such cell scores 1. Where
// there is no third triad either way, and a choice can leave a single cell, that scores 1 more.
//
//   . .     .     . . .     . .     . . .     # . .     . #     # . #
//   . .     .     # . .     # .     # # .     . # .     # .     . # .
//    0      1       1        2        2         2        3        3
template <class Marks>
BITDOKU_INLINE Impact impact_in(const Board& board, const Marks& marks, int digit, int band,
                                int stack) {
  const Trio across = in_registers(board.triads[kAcross][digit][band][stack]);
  const Trio down = in_registers(board.triads[kDown][digit][stack][band]);
  const Sum blocked = count_blocked(board, marks, digit, band, stack, across, down);
  const Plane has_third = all_of(across) | all_of(down);
  const Plane ones = choose(has_third, blocked.ones, blocked.twos);
  const Plane twos = or_only(blocked.twos, blocked.ones, has_third);
  const auto of_axis = [&](Plane loose, Plane crossers_loose) {
    return Sum{unless_only(loose, crossers_loose, ones), all_of(loose, crossers_loose, twos)};
  };
  return {of_axis(two_of(across), two_of(down)), of_axis(two_of(down), two_of(across))};
}

BITDOKU_INLINE Number<4> total_of(const Sum (&boxes)[3]) {
  const Sum ones = add(boxes[0].ones, boxes[1].ones, boxes[2].ones);
  const Sum twos = add(boxes[0].twos, boxes[1].twos, boxes[2].twos);
  return joined(Number<1>{ones.ones},
                sum<3>(Number<2>{{twos.ones, twos.twos}}, Number<1>{ones.twos}));
}

// The usual rule: the fewest configurations, then the most impact.
template <class Marks>
[[gnu::noinline]] Notes most_impact(const Board& board, const Marks& marks) {
  BestVariable<6> best = {};
  for (int digit = 0; digit < kSide; ++digit) {
    Sum impacts[kBands][3];
    BITDOKU_UNROLL for (int box = 0; box < kSide; ++box) {
      const int band = box / 3, stack = box % 3;
      const Impact impact = impact_in(board, marks, digit, band, stack);
      impacts[band][stack] = impact.across, impacts[3 + stack][band] = impact.down;
    }
    Leader<6, kBandBits> of_digit = {};
    BITDOKU_UNROLL for (int band = 0; band < kBands; ++band) {
      const Spread spread(board.triads[band / 3][digit][band % 3]);
      of_digit.challenge(joined(total_of(impacts[band]), spread.fewness()),
                         in_every_lane<kBandBits>(band));
    }
    best.challenge(of_digit.score, joined(in_every_lane<kDigitBits>(digit), of_digit.label));
  }
  return notes_for(best);
}

// Where few cells are known, branches in different bands hardly affect each other, and their trees
// multiply. So this rule stays in the band with the fewest triads until that is decided.
[[gnu::noinline]] inline Notes narrowest_band(const Board& board) {
  BestVariable<8> best = {};
  for (int band = 0; band < kBands; ++band) {
    Leader<2, kDigitBits> in_band = {};
    Number<7> missing = {};
    for (int digit = 0; digit < kSide; ++digit) {
      const BandTriads& triads = board.triads[band / 3][digit][band % 3];
      in_band.challenge(Spread(triads).fewness(), in_every_lane<kDigitBits>(digit));
      missing = sum<7>(missing, count_planes<9>([&](int i) { return ~triads[i / 3][i % 3]; }));
    }
    best.challenge(joined(missing, Number<1>{in_band.score.at_least(1)}),
                   joined(in_band.label, in_every_lane<kBandBits>(band)));
  }
  return notes_for(best);
}

// ---- Among many solutions: the first variable that will do ----

// Sets the bits of `value` in a note, in the given lanes.
BITDOKU_INLINE void write_note(Plane (&note)[8], unsigned value, Plane lanes) {
  BITDOKU_UNROLL for (int bit = 0; bit < 8; ++bit) {
    if (value >> bit & 1) note[bit] |= lanes;
  }
}

// Writes the first of the `eligible` variables, or the last, into an empty note. Passes over the
// lanes that are `done`, and returns them together with those that it wrote.
template <bool kLast = false>
BITDOKU_INLINE Plane name_one(const Plane (&eligible)[kVariables], Plane (&note)[8],
                              Plane done = kNoLanes) {
  for (int i = 0; i < kBands; ++i) {
    const int band = kLast ? kBands - 1 - i : i;
    const Plane done_before = done;
    BITDOKU_UNROLL for (int j = 0; j < kSide; ++j) {
      const int digit = kLast ? kSide - 1 - j : j;
      write_note(note, digit, and_not(eligible[kSide * band + digit], done));
      done |= eligible[kSide * band + digit];
    }
    write_note(note, note_for(band, 0), and_not(done, done_before));
  }
  return done;
}

// The first variable that passes the test, or else the first that is undecided.
template <class Test>
BITDOKU_INLINE Notes first_preferring(const Board& board, Plane (&preferred)[kVariables],
                                      Test test) {
  Plane undecided[kVariables];
  for (int band = 0; band < kBands; ++band) {
    for (int digit = 0; digit < kSide; ++digit) {
      const Spread spread(board.triads[band / 3][digit][band % 3]);
      undecided[kSide * band + digit] = spread.undecided();
      preferred[kSide * band + digit] = test(spread);
    }
  }
  Notes notes = {};
  name_one(undecided, notes.bits[0], name_one(preferred, notes.bits[0]));
  return notes;
}

// For counting: any with two configurations.
[[gnu::noinline]] inline Notes first_pair(const Board& board) {
  Plane pairs[kVariables];
  return first_preferring(board, pairs, [&](const Spread& spread) {
    return and_not(spread.undecided(), any_of(spread.three));
  });
}

// For a short way down: any that is loose in all three boxes. Where there are several, the second
// note names another, and `has_second` gets the lane.
[[gnu::noinline]] inline Notes two_wide(const Board& board, Plane& has_second) {
  Plane wide[kVariables];
  Notes notes =
      first_preferring(board, wide, [&](const Spread& spread) { return all_of(spread.loose); });
  const Plane found = name_one</*kLast=*/true>(wide, notes.bits[1]);
  Plane differ = kNoLanes;
  BITDOKU_UNROLL for (int i = 0; i < 8; ++i) differ |= notes.bits[0][i] ^ notes.bits[1][i];
  has_second = found & differ;
  return notes;
}

// ---- For the smallest solution ----

// The first note is a cell, not a variable.
[[gnu::noinline]] inline Notes first_vacant_cell(const Board& board) {
  Notes notes = {};
  Plane found = kNoLanes;
  for (int cell = 0; cell < kCells; ++cell) {
    write_note(notes.bits[0], cell, and_not(board.vacant[cell], found));
    found |= board.vacant[cell];
  }
  return notes;
}

}  // namespace bitdoku::engine::BITDOKU_BUILD
