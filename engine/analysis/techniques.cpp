#include "analysis/techniques.hpp"

#include <algorithm>

#include "analysis/patterns.hpp"

namespace bitdoku::engine {

void Pattern::apply(Worksheet& sheet) const {
  if (is_single()) sheet.place(placement());
  for_each_bit(losers, [&](int cell) { sheet.remove(cell, lost_digits); });
}

std::optional<Pattern> find_single(const Worksheet& sheet) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (count_of(sheet.marks(cell)) != 1) continue;
    return Pattern{Technique::kNakedSingle, only_cell(cell), sheet.marks(cell)};
  }
  for (int unit = kUnitCount - 1; unit >= 0; --unit) {
    const unsigned singles = sheet.tally(unit).hidden_singles();
    for (const int cell : kGeometry.unit_cells[unit]) {
      const unsigned hidden = sheet.marks(cell) & singles;
      if (hidden == 0) continue;
      return Pattern{Technique::kHiddenSingle, only_cell(cell), hidden & -hidden, 1U << unit};
    }
  }
  return std::nullopt;
}

std::optional<Pattern> find_elimination(const Worksheet& sheet) {
  const Pencilmarks marks(sheet);
  Patterns found;
  const auto first_as = [&](Technique technique) {
    found.front().technique = technique;
    return found.front();
  };
  using enum Technique;
  if (find_locked_candidates(marks, found); !found.empty()) {
    // Boxes first: people find those more readily.
    std::ranges::sort(found, [](const Pattern& a, const Pattern& b) {
      return a.units != b.units ? a.units > b.units : a.digits < b.digits;
    });
    return first_as(kLockedCandidates);
  }
  constexpr std::array kNaked = {kNakedPair, kNakedTriple, kNakedQuad};
  constexpr std::array kHidden = {kHiddenPair, kHiddenTriple, kHiddenQuad};
  for (int size = 2; size <= 4; ++size) {
    if (find_naked_subsets(marks, size, found); !found.empty()) return first_as(kNaked[size - 2]);
    find_hidden_subsets(marks, size, 2 * size, found);
    if (!found.empty()) return first_as(kHidden[size - 2]);
  }
  if (find_fish(marks, 2, found); !found.empty()) return first_as(kXWing);
  if (find_fish(marks, 3, found); !found.empty()) return first_as(kSwordfish);
  if (find_wings(marks, 2, found); !found.empty()) return first_as(kYWing);
  if (find_wings(marks, 3, found); !found.empty()) return first_as(kXyzWing);
  return std::nullopt;
}

}  // namespace bitdoku::engine
