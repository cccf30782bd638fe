// Chooses where each lane branches, and leaves the choice in the notes of its node.
#pragma once

#include "bitslice/board.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// A variable of the search is a digit in a band: 9 * band + digit.
inline constexpr int kVariables = kBands * kSide;

// Sets the bits of `value` in a note, in the given lanes.
BITDOKU_INLINE void write_note(Plane (&note)[8], int value, Plane lanes) {
  BITDOKU_UNROLL for (int bit = 0; bit < 8; ++bit) {
    if (value >> bit & 1) note[bit] |= lanes;
  }
}

// Picks a variable in every lane by striking out the worse ones, a criterion at a time. The notes
// are the band and 6 * digit.
class VariableChooser {
 public:
  // For small proofs: the fewest configurations, then the most triads that cut a crossing band.
  template <class Marks>
  [[gnu::noinline]] Notes most_cuts(const Board& board, const Marks& marks) {
    for (int digit = 0; digit < kSide; ++digit) {
      for (int band = 0; band < 3; ++band) rate<kAcross>(board, marks, digit, band);
      for (int band = 0; band < 3; ++band) rate<kDown>(board, marks, digit, band);
    }
    for (const auto& criterion : criteria_) prefer(criterion);
    return first_in_the_running();
  }

  // For counting among many solutions: any with two configurations.
  [[gnu::noinline]] Notes first_pair(const Board& board) {
    return first_preferring(board, [&](const Spread& spread) { return ~any_of(spread.three); });
  }

  // For a short way down to one of many solutions: any that is loose in all three boxes.
  [[gnu::noinline]] Notes first_wide(const Board& board) {
    return first_preferring(board, [&](const Spread& spread) { return all_of(spread.loose); });
  }

 private:
  enum Criterion { kAtMostThree, kAtMostTwo, kFourCuts, kTwoCuts, kOneCut, kCriteria };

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
  };

  template <class Preferred>
  BITDOKU_INLINE Notes first_preferring(const Board& board, Preferred preferred) {
    for (int band = 0; band < kBands; ++band) {
      for (int digit = 0; digit < kSide; ++digit) {
        const Spread spread(board.triads[band / 3][digit][band % 3]);
        running_[kSide * band + digit] = spread.undecided();
        criteria_[0][kSide * band + digit] = preferred(spread);
      }
    }
    prefer(criteria_[0]);
    return first_in_the_running();
  }

  template <Axis kAxis, class Marks>
  BITDOKU_INLINE void rate(const Board& board, const Marks& marks, int digit, int band) {
    const int variable = kSide * (3 * kAxis + band) + digit;
    const Spread spread(board.triads[kAxis][digit][band]);
    running_[variable] = spread.undecided();
    criteria_[kAtMostThree][variable] = ~two_of(spread.three);
    criteria_[kAtMostTwo][variable] = ~any_of(spread.three);

    Trio one_cuts, two_cut;
    BITDOKU_UNROLL for (int box = 0; box < 3; ++box) {
      const Trio cuts = cutting_triads<kAxis>(board, marks, digit, band, box);
      one_cuts[box] = any_of(cuts) & spread.loose[box];
      two_cut[box] = two_of(cuts);
    }
    const Sum a = add(one_cuts[0], one_cuts[1], one_cuts[2]);
    const Sum b = add(two_cut[0], two_cut[1], two_cut[2]);
    const Sum high = add(a.twos, b.twos, a.ones & b.ones);
    criteria_[kOneCut][variable] = a.ones ^ b.ones;
    criteria_[kTwoCuts][variable] = high.ones;
    criteria_[kFourCuts][variable] = high.twos;
  }

  // Those that meet a crossing triad in a cell that the digit cannot have: to choose one of them
  // is to rule out that crossing triad.
  template <Axis kAxis, class Marks>
  BITDOKU_INLINE static Trio cutting_triads(const Board& board, const Marks& marks, int digit,
                                            int band, int box) {
    const Trio crossers = in_registers(board.triads[crossing(kAxis)][digit][box][band]);
    Trio cuts;
    BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
      cuts[line] = board.triads[kAxis][digit][band][box][line] &
                   exceeds(crossers, usable_cells<kAxis>(board, marks, digit, band, box, line));
    }
    return cuts;
  }

  // In the lanes where some variable in the running meets the criterion, the others drop out.
  void prefer(const Plane (&meets)[kVariables]) {
    Trio met = {};
    for (int first = 0; first < kVariables; first += kSide) {
      BITDOKU_UNROLL for (int i = 0; i < kSide; ++i) {
        met[i % 3] = or_both(met[i % 3], running_[first + i], meets[first + i]);
      }
    }
    const Plane waived = ~any_of(met);
    for (int first = 0; first < kVariables; first += kSide) {
      BITDOKU_UNROLL for (int i = 0; i < kSide; ++i) running_[first + i] &=
          meets[first + i] | waived;
    }
  }

  [[gnu::noinline]] Notes first_in_the_running() const {
    Notes notes = {};
    Plane found = kNoLanes;
    for (int band = 0; band < kBands; ++band) {
      const Plane found_before = found;
      BITDOKU_UNROLL for (int digit = 0; digit < kSide; ++digit) {
        const Plane running = running_[kSide * band + digit];
        write_note(notes.bits[1], kConfigurations * digit, and_not(running, found));
        found |= running;
      }
      write_note(notes.bits[0], band, and_not(found, found_before));
    }
    return notes;
  }

  Plane running_[kVariables];
  Plane criteria_[kCriteria][kVariables];
};

// The first note is the first vacant cell.
[[gnu::noinline]] inline Notes first_vacant_cell(const Board& board) {
  Notes notes = {};
  Plane found = kNoLanes;
  for (int cell = 0; cell < kCells; ++cell) {
    write_note(notes.bits[0], cell, and_not(board.vacant[cell], found));
    found |= board.vacant[cell];
  }
  return notes;
}

// The two halves of the variable that a node's notes name.
struct Split {
  unsigned band;
  std::uint64_t first, second;  // the band's word in each child

  Split(const NodeRows& rows, unsigned lane) : band(rows.note(lane, 0)) {
    const unsigned shift = rows.note(lane, 1);
    const std::uint64_t word = rows.band(lane, band), all = word >> shift & kAllConfigurations;
    // A board keeps only triads, and those of five configurations would bring the sixth back.
    const std::uint64_t chosen =
        all == kAllConfigurations ? configurations_through(0, 0) : all & -all;
    first = word ^ (all ^ chosen) << shift;
    second = word ^ chosen << shift;
  }
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
