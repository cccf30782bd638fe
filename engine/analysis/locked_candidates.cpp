#include "analysis/patterns.hpp"

namespace bitdoku::engine {
namespace {

// Two or three places, within one third of a line or one row of a box.
constexpr auto kIsSideBySide = [](std::uint16_t places) -> bool {
  return kHasSeveral(places) &
         (((places & 0770) == 0) | ((places & 0707) == 0) | ((places & 0077) == 0));
};

// Two or three places, within one column of a box.
constexpr auto kIsStacked = [](std::uint16_t places) -> bool {
  return kHasSeveral(places) &
         (((places & 0666) == 0) | ((places & 0555) == 0) | ((places & 0333) == 0));
};

// The options of the `confined` choices all lie in the unit of their `crossing_seat`.
void clear_crossing(const Pencilmarks& sheet, int first, CellSet confined, int crossing_seat,
                    Patterns& found) {
  for_each_bit(confined, [&](int offset) {
    const int choice = first + offset;
    const Mark mark = kChoices.members[choice][lowest_bit(sheet.options(choice))];
    const int crossing = kChoices.seats[mark][crossing_seat].choice;
    if (count_of(sheet.options(crossing)) <= count_of(sheet.options(choice))) return;
    const int unit = unit_of_choice(choice), other = unit_of_choice(crossing);
    const CellSet cells = sheet.cells_with(index_of(mark));
    const unsigned digit = 1U << index_of(mark);
    found.push_back({.cells = cells & kGeometry.unit_set[unit],
                     .digits = digit,
                     .units = 1U << unit,
                     .crossing_units = 1U << other,
                     .losers = cells & kGeometry.unit_set[other] & ~kGeometry.unit_set[unit],
                     .lost_digits = digit});
  });
}

}  // namespace

void find_locked_candidates(const Pencilmarks& sheet, Patterns& found) {
  constexpr int kBoxSeat = 1, kRowSeat = 2, kColumnSeat = 3;
  constexpr int kBoxes = choice_in(kFirstBox, 0);
  clear_crossing(sheet, kBoxes, sheet.where(kBoxes, kIsStacked), kColumnSeat, found);
  clear_crossing(sheet, kBoxes, sheet.where(kBoxes, kIsSideBySide), kRowSeat, found);
  for (const int lines : {choice_in(kFirstColumn, 0), choice_in(kFirstRow, 0)}) {
    clear_crossing(sheet, lines, sheet.where(lines, kIsSideBySide), kBoxSeat, found);
  }
}

}  // namespace bitdoku::engine
