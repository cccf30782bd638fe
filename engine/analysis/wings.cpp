#include "analysis/patterns.hpp"

namespace bitdoku::engine {
namespace {

void try_wing(const Pencilmarks& sheet, int pivot, int left, int right, Patterns& found) {
  const unsigned shared = sheet.marks(left) & sheet.marks(right);
  const unsigned digits = sheet.marks(left) | sheet.marks(right);
  if ((count_of(shared) != 1) | ((sheet.marks(pivot) | shared) != digits)) return;
  CellSet losers = kGeometry.peer_set[left] & kGeometry.peer_set[right];
  if ((sheet.marks(pivot) & shared) != 0) losers &= kGeometry.peer_set[pivot];
  losers &= sheet.cells_with(lowest_bit(shared));
  if (losers == 0) return;
  found.push_back({.cells = only_cell(pivot) | only_cell(left) | only_cell(right),
                   .digits = digits,
                   .pivot = pivot,
                   .losers = losers,
                   .lost_digits = shared});
}

}  // namespace

void find_wings(const Pencilmarks& sheet, int pivot_size, Patterns& found) {
  const CellSet pairs = sheet.cells_where(kHasTwo);
  const auto has_three = [](std::uint16_t marks) { return kHasTwo(without_lowest(marks)); };
  for_each_bit(pivot_size == 2 ? pairs : sheet.cells_where(has_three), [&](int pivot) {
    for (CellSet left = pairs & kGeometry.peer_set[pivot]; left != 0; left &= left - 1) {
      const int pincer = lowest_bit(left);
      if (count_of(sheet.marks(pivot) | sheet.marks(pincer)) != 3) continue;
      for_each_bit(left & (left - 1),
                   [&](int other) { try_wing(sheet, pivot, pincer, other, found); });
    }
  });
}

}  // namespace bitdoku::engine
