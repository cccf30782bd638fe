// The deductions. Each is straight-line logic that runs on every digit and every box at once.
#pragma once

#include "single/node.hpp"

namespace bitdoku::engine::single::BITDOKU_BUILD {

// Where a digit is known to lie in one line of a box, it leaves the other two.
BITDOKU_INLINE Trio without_rivals(const Trio& lines, const Trio& forced) {
  return {lines[0] & ~(forced[1] | forced[2]), lines[1] & ~(forced[0] | forced[2]),
          lines[2] & ~(forced[0] | forced[1])};
}

// A digit stays in a triad if the band's other two boxes can have it in the other two lines. That
// finds locked candidates and hidden singles.
template <Axis kAxis>
BITDOKU_INLINE Trio keep_configurations(const Trio& lines) {
  Trio next, last, kept;
  BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
    next[line] = further<kAxis, 1>(lines[line]);
    last[line] = further<kAxis, 2>(lines[line]);
  }
  BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
    const int a = (line + 1) % 3, b = (line + 2) % 3;
    kept[line] = lines[line] & ((next[a] & last[b]) | (next[b] & last[a]));
  }
  return kept;
}

// A cell may hold the digits that cross in it, but one that is placed there drives out the others.
BITDOKU_INLINE Boxes candidates(const Node& node, const Marks& marks, Boxes placed, int row,
                                int column) {
  const Boxes crossing = node.across[row] & node.down[column] & marks[row][column];
  return crossing & (placed | where_none(crossing & placed));
}

// A digit stays in a triad if one of its cells may hold it, and a cell with one candidate takes it.
// Returns a bit in each box that has a cell with none.
BITDOKU_INLINE Boxes look_at_cells(Node& node, const Marks& marks) {
  const Boxes placed = ~node.open();
  Node possible = {}, forced = {};
  Boxes all_have_some = kCarries;
  BITDOKU_UNROLL for (int row = 0; row < 3; ++row) {
    BITDOKU_UNROLL for (int column = 0; column < 3; ++column) {
      const Boxes digits = candidates(node, marks, placed, row, column);
      const Boxes single = digits & where_none(without_lowest(digits));
      possible.across[row] |= digits, possible.down[column] |= digits;
      forced.across[row] |= single, forced.down[column] |= single;
      all_have_some &= decrement(digits);
    }
  }
  node.across = without_rivals(possible.across, forced.across);
  node.down = without_rivals(possible.down, forced.down);
  return all_have_some ^ kCarries;
}

// A triad holds exactly three digits. If only three can lie in it, they all do; if three can lie
// nowhere else in the box, no other does.
BITDOKU_INLINE Trio count_triads(const Trio& lines) {
  const Boxes confined = ~two_of(lines);
  Trio kept, forced;
  BITDOKU_UNROLL for (int line = 0; line < 3; ++line) {
    const Boxes digits = lines[line];
    const Boxes has_room = where_none(without_lowest(without_lowest(digits & confined)));
    kept[line] = digits & (confined | has_room);
    forced[line] = digits & where_none(without_lowest(without_lowest(without_lowest(digits))));
  }
  return without_rivals(kept, forced);
}

BITDOKU_INLINE Boxes difference(const Trio& a, const Trio& b) {
  return (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]);
}

// Deduces until nothing changes. Returns false at a contradiction. A node that is left with no open
// digit is solved: every box has nine digits, and no cell is without one.
BITDOKU_INLINE bool propagate(Node& node, const Marks& marks) {
  while (true) {
    const Node before = node;
    node = {keep_configurations<kAcross>(node.across), keep_configurations<kDown>(node.down)};
    const Boxes empty_cells = look_at_cells(node, marks);
    node = {count_triads(node.across), count_triads(node.down)};

    const Boxes lost_digits = kAllDigits ^ (any_of(node.across) & any_of(node.down));
    if (!is_empty(empty_cells | lost_digits)) return false;
    const Boxes changes =
        difference(before.across, node.across) | difference(before.down, node.down);
    if (is_empty(changes)) return true;
  }
}

}  // namespace bitdoku::engine::single::BITDOKU_BUILD
