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

// How much the choice of a digit's triads in a band would decide: 2 for each triad that cuts, and 1
// more if it leaves the digit one cell. To choose a triad that meets a crossing triad in a cell
// that the digit cannot have is to cut that one out. No more than two triads of a box count.
template <Axis kAxis, class Marks>
BITDOKU_INLINE Number<5> impact(const Board& board, const Marks& marks, int digit, int band,
                                const Trio& loose) {
  Plane cutting[6], placing[6];
  BITDOKU_UNROLL for (int box = 0; box < 3; ++box) {
    const Trio lines = in_registers(board.triads[kAxis][digit][band][box]);
    const Trio crossers = in_registers(board.triads[crossing(kAxis)][digit][box][band]);
    Trio cuts, places;
    BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
      const Trio cells = in_registers(usable_cells<kAxis>(board, marks, digit, band, box, line));
      cuts[line] = lines[line] & exceeds(crossers, cells);
      places[line] = and_not(lines[line], two_of(crossers[0] & cells[0], crossers[1] & cells[1],
                                                 crossers[2] & cells[2]));
    }
    cutting[box] = any_of(cuts) & loose[box], cutting[3 + box] = two_of(cuts);
    placing[box] = any_of(places) & loose[box], placing[3 + box] = two_of(places);
  }
  const Number<3> cuts = count_planes<6>([&](int i) { return cutting[i]; });
  const Number<3> places = count_planes<6>([&](int i) { return placing[i]; });
  return joined(Number<1>{places.bits[0]},
                sum<4>(cuts, Number<2>{{places.bits[1], places.bits[2]}}));
}

template <Axis kAxis, class Marks>
BITDOKU_INLINE void rate_bands(const Board& board, const Marks& marks, BestVariable<7>& best) {
  for (int band = 0; band < 3; ++band) {
    Leader<7, kDigitBits> in_band = {};
    for (int digit = 0; digit < kSide; ++digit) {
      const Spread spread(board.triads[kAxis][digit][band]);
      in_band.challenge(
          joined(impact<kAxis>(board, marks, digit, band, spread.loose), spread.fewness()),
          in_every_lane<kDigitBits>(digit));
    }
    best.challenge(in_band.score,
                   joined(in_band.label, in_every_lane<kBandBits>(3 * kAxis + band)));
  }
}

// The usual rule: the fewest configurations, then the most impact.
template <class Marks>
[[gnu::noinline]] Notes most_impact(const Board& board, const Marks& marks) {
  BestVariable<7> best = {};
  rate_bands<kAcross>(board, marks, best);
  rate_bands<kDown>(board, marks, best);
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
