// The steps that place a digit: singles, and the direct forms of the easiest patterns.
#include "rating/techniques.hpp"

namespace bitdoku::engine {
namespace {

constexpr int kLineSingleExtra = 3;  // tenths, over a hidden single in a box

void add_placement(ErStep step, Mark mark, ErSteps& found) {
  step.placed = mark;
  step.pattern.losers = 0;
  found.push_back(std::move(step));
}

// The choices from `first` on that have one option left.
void add_singles(const Pencilmarks& sheet, int first, Method method, int tenths_more,
                 ErSteps& found) {
  for_each_bit(sheet.where(first, kHasOne), [&](int offset) {
    const int choice = first + offset;
    const Mark mark = kChoices.members[choice][lowest_bit(sheet.options(choice))];
    const Pattern single = {.cells = only_cell(cell_of(mark)),
                            .digits = 1U << index_of(mark),
                            .units = is_cell_choice(choice) ? 0 : 1U << unit_of_choice(choice)};
    add_placement(step_of(method, single, tenths_more), mark, found);
  });
}

// Places the digit if, in the unit, it has one place beside those that the pattern takes from it.
void add_single_left(const Pencilmarks& sheet, Method method, const Pattern& pattern, int unit,
                     int index, ErSteps& found) {
  const CellSet places = sheet.cells_with(index) & kGeometry.unit_set[unit];
  const CellSet left = places & ~pattern.losers;
  if (left == places || left == 0 || (left & (left - 1)) != 0) return;
  ErStep step = step_of(method, pattern);
  step.helper.units = 1U << unit;
  add_placement(std::move(step), mark_at(lowest_bit(left), index), found);
}

}  // namespace

void find_full_houses(const Pencilmarks& sheet, ErSteps& found) {
  const CellSet blanks = sheet.cells_where([](std::uint16_t marks) { return marks != 0; });
  for (int unit = kUnitCount - 1; unit >= 0; --unit) {
    const CellSet last = blanks & kGeometry.unit_set[unit];
    if (last == 0 || (last & (last - 1)) != 0) continue;
    const int cell = lowest_bit(last);
    const Pattern house = {.cells = last, .digits = sheet.marks(cell), .units = 1U << unit};
    add_placement(step_of(Method::kFullHouse, house), mark_at(cell, lowest_bit(house.digits)),
                  found);
  }
}

void find_singles_in_boxes(const Pencilmarks& sheet, ErSteps& found) {
  add_singles(sheet, choice_in(kFirstBox, 0), Method::kHiddenSingle, 0, found);
}

void find_singles_in_lines(const Pencilmarks& sheet, ErSteps& found) {
  for (const int first : {kFirstColumn, kFirstRow}) {
    add_singles(sheet, choice_in(first, 0), Method::kHiddenSingle, kLineSingleExtra, found);
  }
}

void find_naked_singles(const Pencilmarks& sheet, ErSteps& found) {
  add_singles(sheet, 0, Method::kNakedSingle, 0, found);
}

void find_direct_locking(const Pencilmarks& sheet, ErSteps& found) {
  Patterns patterns;
  find_locked_candidates(sheet, patterns);
  for (const Pattern& pattern : patterns) {
    // The single must be in a unit of the same kind as the pattern's own.
    const int kind = lowest_bit(pattern.units) / kSide;
    unsigned touched = 0;
    for_each_bit(pattern.losers,
                 [&](int cell) { touched |= 1U << kGeometry.cell_units[cell][kind]; });
    const Method method = is_pointing(pattern) ? Method::kDirectPointing : Method::kDirectClaiming;
    for_each_bit(touched, [&](int unit) {
      add_single_left(sheet, method, pattern, unit, lowest_bit(pattern.digits), found);
    });
  }
}

void find_direct_subsets(const Pencilmarks& sheet, int size, ErSteps& found) {
  const Method method = size == 2 ? Method::kDirectHiddenPair : Method::kDirectHiddenTriple;
  Patterns patterns;
  find_hidden_subsets(sheet, size, size + 1, patterns);
  for (const Pattern& pattern : patterns) {
    for_each_bit(pattern.lost_digits, [&](int index) {
      add_single_left(sheet, method, pattern, lowest_bit(pattern.units), index, found);
    });
  }
}

}  // namespace bitdoku::engine
