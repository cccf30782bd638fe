// Naked and hidden subsets, and fish.
#include "analysis/patterns.hpp"

namespace bitdoku::engine {
namespace {

// Calls found(chosen, bits) for each `size` masks with only `size` bits between them, if another
// mask has one of those bits to lose.
template <class Found>
void for_each_subset(const NineMasks& masks, int size, int least_open, Found found) {
  unsigned open = 0;
  unsigned usable = 0;
  for (int at = 0; at < kSide; ++at) {
    open |= static_cast<unsigned>(masks[at] != 0) << at;
    usable |= static_cast<unsigned>((count_of(masks[at]) > 1) & (count_of(masks[at]) <= size))
              << at;
  }
  if ((count_of(open) < least_open) | (count_of(usable) < size)) return;
  const auto if_it_removes = [&](unsigned chosen, unsigned bits) {
    unsigned others = 0;
    for (int at = 0; at < kSide; ++at) others |= (chosen >> at & 1) != 0 ? 0 : masks[at];
    if ((others & bits) != 0) found(chosen, bits);
  };
  for_each_tight_set(masks, size, size, usable, 0, 0, if_it_removes);
}

}  // namespace

void find_naked_subsets(const Pencilmarks& sheet, int size, Patterns& found) {
  for (int unit = 0; unit < kUnitCount; ++unit) {
    for_each_subset(marks_in(sheet, unit), size, 2 * size, [&](unsigned places, unsigned digits) {
      const CellSet cells = cells_at(unit, places);
      found.push_back({.cells = cells,
                       .digits = digits,
                       .units = 1U << unit,
                       .losers = kGeometry.unit_set[unit] & ~cells & sheet.cells_with_any(digits),
                       .lost_digits = digits});
    });
  }
}

void find_hidden_subsets(const Pencilmarks& sheet, int size, int least_blanks, Patterns& found) {
  for (int unit = 0; unit < kUnitCount; ++unit) {
    const auto keep = [&](unsigned digits, unsigned places) {
      const CellSet cells = cells_at(unit, places);
      const unsigned others = CandidateSet::kAllDigits & ~digits;
      found.push_back({.cells = cells,
                       .digits = digits,
                       .units = 1U << unit,
                       .losers = cells & sheet.cells_with_any(others),
                       .lost_digits = others});
    };
    for_each_subset(places_in(sheet, unit), size, least_blanks, keep);
  }
}

void find_fish(const Pencilmarks& sheet, int size, Patterns& found) {
  for (int index = 0; index < kSide; ++index) {
    for (const int first : {kFirstRow, kFirstColumn}) {
      NineMasks places;
      for (int line = 0; line < kSide; ++line) places[line] = sheet.places(first + line, index);
      for_each_subset(places, size, 2 * size, [&](unsigned lines, unsigned crossing_lines) {
        const unsigned units = lines << first;
        const unsigned crossing = crossing_lines << (first == kFirstRow ? kFirstColumn : kFirstRow);
        const CellSet cells = sheet.cells_with(index);
        found.push_back({.cells = cells & cells_of_units(units),
                         .digits = 1U << index,
                         .units = units,
                         .crossing_units = crossing,
                         .losers = cells & cells_of_units(crossing) & ~cells_of_units(units),
                         .lost_digits = 1U << index});
      });
    }
  }
}

}  // namespace bitdoku::engine
