// The patterns that both rating scales use. Each search appends all of its kind that remove a mark,
// and leaves Pattern::technique to the caller.
#pragma once

#include <vector>

#include "analysis/pencilmarks.hpp"
#include "analysis/techniques.hpp"

namespace bitdoku::engine {

using Patterns = std::vector<Pattern>;

// A digit's places in one unit all lie in another, whose other cells lose it.
void find_locked_candidates(const Pencilmarks& sheet, Patterns& found);

// `size` cells of a unit hold only `size` digits, which its other cells lose.
void find_naked_subsets(const Pencilmarks& sheet, int size, Patterns& found);

// `size` digits fit only `size` cells of a unit, which lose their other digits. A unit with fewer
// than 2 * size blanks has a smaller naked subset with the same effect, so it is searched only if
// it has `least_blanks`.
void find_hidden_subsets(const Pencilmarks& sheet, int size, int least_blanks, Patterns& found);

// In `size` lines a digit fits only `size` crossing lines, whose other cells lose it.
void find_fish(const Pencilmarks& sheet, int size, Patterns& found);

// A pivot xy or xyz sees pincers xz and yz. Cells that see every z among them lose it.
void find_wings(const Pencilmarks& sheet, int pivot_size, Patterns& found);

// Subsets and fish are one idea: `size` of nine masks that have only `size` bits between them.
using NineMasks = std::array<std::uint16_t, kSide>;

// Calls found(chosen, bits) for each way to add `missing` of the `usable` masks to those `chosen`,
// so that they and `bits` have at most `size` bits between them.
template <class Found>
void for_each_tight_set(const NineMasks& masks, int size, int missing, unsigned usable,
                        unsigned chosen, unsigned bits, Found& found) {
  if (missing == 0) return found(chosen, bits);
  while (count_of(usable) >= missing) {
    const int next = lowest_bit(usable);
    usable &= usable - 1;
    const unsigned wider = bits | masks[next];
    if (count_of(wider) > size) continue;
    for_each_tight_set(masks, size, missing - 1, usable, chosen | 1U << next, wider, found);
  }
}

inline NineMasks marks_in(const Pencilmarks& sheet, int unit) {
  NineMasks marks;
  for (int place = 0; place < kSide; ++place) {
    marks[place] = sheet.marks(kGeometry.unit_cells[unit][place]);
  }
  return marks;
}

inline NineMasks places_in(const Pencilmarks& sheet, int unit) {
  NineMasks places;
  for (int index = 0; index < kSide; ++index) places[index] = sheet.places(unit, index);
  return places;
}

// Bit i: mask i is not empty.
inline unsigned open_among(const NineMasks& masks) {
  unsigned open = 0;
  for (int at = 0; at < kSide; ++at) open |= static_cast<unsigned>(masks[at] != 0) << at;
  return open;
}

inline CellSet cells_at(int unit, unsigned places) {
  CellSet cells = 0;
  for_each_bit(places, [&](int place) { cells |= only_cell(kGeometry.unit_cells[unit][place]); });
  return cells;
}

}  // namespace bitdoku::engine
