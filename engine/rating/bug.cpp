// The bivalue universal grave.
//
// A sheet on which every choice has two options has no solution, or two. If a few extra marks are
// all that keep it from that, one of them is true.
#include "rating/techniques.hpp"

namespace bitdoku::engine {
namespace {

struct Grave {
  CellSet cells = 0;   // those with extra marks
  CellSet seeing = 0;  // the cells that see all of them
  unsigned digits = 0;
  Pencilmarks rest;  // without the extra marks
};

std::optional<Grave> find_grave(const Pencilmarks& sheet) {
  const CellSet crowded = sheet.cells_where(kHasMany);
  CellSet seeing = ~CellSet{0};
  for_each_bit(crowded, [&](int cell) { seeing &= kGeometry.peer_set[cell]; });
  if (crowded == 0 || seeing == 0) return std::nullopt;

  // A mark is extra if it is the only one from a crowded cell among three or more in a unit.
  Grave grave{.cells = crowded, .seeing = seeing, .rest = sheet};
  sheet.for_each_choice(kHasMany, [&](int choice) {
    if (is_cell_choice(choice)) return;
    const int index = index_of(kChoices.members[choice][0]);
    const CellSet suspects = crowded & cells_at(unit_of_choice(choice), sheet.options(choice));
    if (suspects == 0 || (suspects & (suspects - 1)) != 0) return;
    grave.rest.remove(mark_at(lowest_bit(suspects), index));
    grave.digits |= 1U << index;
  });
  for (int choice = 0; choice < kChoiceCount; ++choice) {
    const int count = count_of(grave.rest.options(choice));
    const bool may_be_empty = !is_cell_choice(choice) || sheet.options(choice) == 0;
    if (count != 2 && (count != 0 || !may_be_empty)) return std::nullopt;
  }
  return grave;
}

ErStep step_from(const Grave& grave, int type, int tenths_more, CellSet losers, unsigned lost) {
  ErStep step =
      step_of(Method::kBug,
              {.cells = grave.cells, .digits = grave.digits, .losers = losers, .lost_digits = lost},
              tenths_more);
  step.type = type;
  return step;
}

// Type 4: a digit of the unit fits only the two cells, so each holds that or an extra mark.
std::optional<ErStep> use_locked_digit(const Pencilmarks& sheet, const Grave& grave, int unit) {
  const int first = lowest_bit(grave.cells);
  const CellSet others = grave.cells & (grave.cells - 1);
  if ((others & (others - 1)) != 0) return std::nullopt;
  const unsigned locked = sheet.marks(first) & sheet.marks(lowest_bit(others)) & ~grave.digits;
  if (count_of(locked) != 1) return std::nullopt;
  ErStep step = step_from(grave, 4, 1, 0, 0);
  step.helper = {.digits = locked, .units = 1U << unit};
  for_each_bit(grave.cells, [&](int cell) {
    step.removed.push_back(mark_at(cell, lowest_bit(grave.rest.marks(cell) & ~locked)));
  });
  return step;
}

// Type 3: the extra marks count as one cell of a naked subset.
std::optional<ErStep> use_subset(const Pencilmarks& sheet, const Grave& grave, int unit) {
  NineMasks marks = marks_in(sheet, unit);
  for (int place = 0; place < kSide; ++place) {
    if ((grave.cells & only_cell(kGeometry.unit_cells[unit][place])) != 0) marks[place] = 0;
  }
  std::optional<ErStep> first;
  for (int size = 2; size <= 6 && !first; ++size) {
    const auto naked = [&](unsigned chosen, unsigned digits) {
      const CellSet cells = cells_at(unit, chosen);
      const CellSet losers =
          kGeometry.unit_set[unit] & ~cells & ~grave.cells & sheet.cells_with_any(digits);
      if (first || losers == 0 || count_of(digits) != size || (grave.digits & ~digits) != 0) return;
      first = step_from(grave, 3, size, losers, digits);
      first->helper = {Technique::kNakedPair, cells, digits, 1U << unit};
    };
    for_each_tight_set(marks, size, size - 1, open_among(marks), 0, 0, naked);
  }
  return first;
}

std::optional<ErStep> use_grave(const Pencilmarks& sheet, const Grave& grave) {
  const int first = lowest_bit(grave.cells);
  if (grave.cells == only_cell(first)) {
    return step_from(grave, 1, 0, grave.cells, grave.rest.marks(first));
  }
  const bool has_one_digit = count_of(grave.digits) == 1;
  if (const CellSet losers = grave.seeing & sheet.cells_with_any(grave.digits);
      has_one_digit && losers != 0) {
    return step_from(grave, 2, 1, losers, grave.digits);
  }
  for (const auto use : {use_locked_digit, use_subset}) {
    if (use == use_subset && has_one_digit) break;
    for (const int kind : {2, 0, 1}) {  // the box first
      const int unit = kGeometry.cell_units[first][kind];
      if ((grave.cells & ~kGeometry.unit_set[unit]) != 0) continue;
      if (std::optional<ErStep> step = use(sheet, grave, unit)) return step;
    }
  }
  return std::nullopt;
}

}  // namespace

void find_bug(const Pencilmarks& sheet, ErSteps& found) {
  const std::optional<Grave> grave = find_grave(sheet);
  if (!grave) return;
  if (std::optional<ErStep> step = use_grave(sheet, *grave)) found.push_back(std::move(*step));
}

}  // namespace bitdoku::engine
