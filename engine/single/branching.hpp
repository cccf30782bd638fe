// The two rules for splitting a node.
#pragma once

#include "single/propagation.hpp"

namespace bitdoku::engine::single::BITDOKU_BUILD {

// ---- For small proofs ----

// The fewest configurations in the band, then the most cuts.
enum Criterion { kAtMostThree, kAtMostTwo, kFourCuts, kTwoCuts, kOneCut, kCriteria };

// The digits that could be split along one axis, and those that meet each criterion.
struct Contenders {
  Boxes running;
  Boxes meets[kCriteria];
};

template <Axis kAxis>
BITDOKU_INLINE Trio along_band(Boxes boxes) {
  return {boxes, further<kAxis, 1>(boxes), further<kAxis, 2>(boxes)};
}

template <Axis kAxis>
BITDOKU_INLINE Contenders rate(const Trio& lines, const Trio& cuts) {
  const Boxes loose = two_of(lines);
  // With 2, 3, 4 and 6 configurations, 0, 1, 2 and 3 boxes have the digit in all three lines.
  const Trio everywhere = along_band<kAxis>(all_of(lines));
  const Trio one = along_band<kAxis>(any_of(cuts) & loose), two = along_band<kAxis>(two_of(cuts));
  const Trio carries = {two_of(one), two_of(two), odd_of(one) & odd_of(two)};
  return {loose,
          {~two_of(everywhere), ~any_of(everywhere), two_of(carries), odd_of(carries),
           odd_of(one) ^ odd_of(two)}};
}

// The triads that meet a crossing triad in a cell that the digit cannot have: to choose one of them
// is to rule out that crossing triad.
BITDOKU_INLINE Node cutting_triads(const Node& node, const Marks& marks) {
  const Boxes placed = ~node.open();
  Node cuts = {};
  BITDOKU_UNROLL for (int row = 0; row < 3; ++row) {
    BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
      const Boxes barred =
          node.across[row] & node.down[column] & ~candidates(node, marks, placed, row, column);
      cuts.across[row] |= barred, cuts.down[column] |= barred;
    }
  }
  return cuts;
}

// The chosen digit, if there is one, lies in the first of its lines or else in another.
BITDOKU_INLINE void split_lines(Boxes chosen, Trio& lines, Trio& other) {
  const Boxes in_first = chosen & lines[0], in_second = chosen ^ in_first;
  other = {lines[0] ^ in_first, lines[1] ^ in_second, lines[2]};
  lines = {lines[0], lines[1] & ~in_first, lines[2] & ~chosen};
}

// `node` keeps the half to search first, and `other` gets the rest.
BITDOKU_INLINE void split_at_most_cuts(Node& node, const Marks& marks, Node& other) {
  const Node cuts = cutting_triads(node, marks);
  Contenders across = rate<kAcross>(node.across, cuts.across);
  Contenders down = rate<kDown>(node.down, cuts.down);
  BITDOKU_UNROLL for (int criterion = 0; criterion < kCriteria; ++criterion) {
    const Boxes best_across = across.running & across.meets[criterion];
    const Boxes best_down = down.running & down.meets[criterion];
    if (!is_empty(best_across | best_down)) across.running = best_across, down.running = best_down;
  }
  const Boxes chosen = first_digit(across.running | down.running);
  split_lines(chosen & across.running, node.across, other.across);
  split_lines(chosen & ~across.running, node.down, other.down);
}

// ---- For the smallest solution ----

// Stacks a node for each digit of the first vacant cell, the lowest last. Returns the new `top`.
BITDOKU_INLINE Node* split_at_first_cell(const Node& node, const Marks& marks, Node* top) {
  const Boxes placed = ~node.open();
  Marks vacant;
  BITDOKU_UNROLL for (int place = 0; place < kSide; ++place) {
    const int row = place / 3, column = place % 3;
    vacant[row][column] = candidates(node, marks, placed, row, column) & ~placed;
  }
  for (int line = 0; line < kSide; ++line) {
    const int band = line / 3, row = line % 3;
    const Word in_line = any_of(vacant[row])[band];
    if (in_line == 0) continue;

    const int shift = std::countr_zero(in_line) / kFieldBits * kFieldBits;
    const Word box = Word{CandidateSet::kAllDigits} << shift;
    int column = 0;
    while ((vacant[row][column][band] & box) == 0) ++column;
    for (Word digits = vacant[row][column][band] & box; digits != 0;) {
      const Word digit = std::bit_floor(digits);
      const Boxes here = {band == 0 ? digit : 0, band == 1 ? digit : 0, band == 2 ? digit : 0, 0};
      Node forced = {};
      forced.across[row] = forced.down[column] = here;
      *top++ = {without_rivals(node.across, forced.across), without_rivals(node.down, forced.down)};
      digits ^= digit;
    }
    break;
  }
  return top;
}

}  // namespace bitdoku::engine::single::BITDOKU_BUILD
