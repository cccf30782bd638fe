#include "analysis/techniques.hpp"

namespace bitdoku::engine {
namespace {

using NineMasks = std::array<std::uint16_t, kSide>;

// Subsets and fish are one idea: `size` of nine masks that have only `size` bits between them.
// Calls found(chosen, bits) for each such choice, until it returns true.
template <class Found>
bool extend_choice(const NineMasks& masks, int size, unsigned usable, unsigned chosen,
                   unsigned bits, Found& found) {
  const int missing = size - count_of(chosen);
  if (missing == 0) return found(chosen, bits);
  while (count_of(usable) >= missing) {
    const int next = lowest_bit(usable);
    usable &= usable - 1;
    const unsigned wider = bits | masks[next];
    if (count_of(wider) > size) continue;
    if (extend_choice(masks, size, usable, chosen | 1U << next, wider, found)) return true;
  }
  return false;
}

template <class Found>
bool any_tight_choice(const NineMasks& masks, int size, Found found) {
  unsigned open = 0;
  unsigned usable = 0;
  for (int index = 0; index < kSide; ++index) {
    open |= static_cast<unsigned>(masks[index] != 0) << index;
    usable |= static_cast<unsigned>(count_of(masks[index]) <= size) << index;
  }
  // Among fewer, the masks not chosen make a smaller pattern with the same effect, tried earlier.
  if (count_of(open) < 2 * size) return false;
  return extend_choice(masks, size, usable & open, 0, 0, found);
}

CellSet cells_at(int unit, unsigned places) {
  CellSet cells = 0;
  for_each_bit(places, [&](int place) { cells |= only_cell(kGeometry.unit_cells[unit][place]); });
  return cells;
}

// Each search returns whether it has found a pattern that removes a mark.
class PatternFinder {
 public:
  explicit PatternFinder(const Worksheet& sheet) : sheet_(sheet) {
    for (int cell = 0; cell < kCells; ++cell) {
      const auto& units = kGeometry.cell_units[cell];
      const int place_in_box = row_of(cell) % 3 * 3 + column_of(cell) % 3;
      for_each_bit(sheet.marks(cell), [&](int index) {
        cells_with_[index] |= only_cell(cell);
        places_[units[0]][index] |= 1U << column_of(cell);
        places_[units[1]][index] |= 1U << row_of(cell);
        places_[units[2]][index] |= 1U << place_in_box;
      });
    }
  }

  std::optional<Pattern> easiest() {
    using enum Technique;
    const bool found = locked_candidates() || naked_subset(kNakedPair, 2) ||
                       hidden_subset(kHiddenPair, 2) || naked_subset(kNakedTriple, 3) ||
                       hidden_subset(kHiddenTriple, 3) || naked_subset(kNakedQuad, 4) ||
                       hidden_subset(kHiddenQuad, 4) || fish(kXWing, 2) || fish(kSwordfish, 3) ||
                       wing(kYWing, 2) || wing(kXyzWing, 3);
    return found ? std::optional(found_) : std::nullopt;
  }

 private:
  // Keeps the pattern if any of `cells` has one of `digits` to lose.
  bool removes(CellSet cells, unsigned digits, const Pattern& pattern) {
    CellSet marked = 0;
    for_each_bit(digits, [&](int index) { marked |= cells_with_[index]; });
    if ((cells & marked) == 0) return false;
    found_ = pattern;
    found_.losers = cells & marked;
    found_.lost_digits = digits;
    return true;
  }

  // Within the `units`, the digit lies only where they meet as many `crossing` units.
  bool confines(Technique technique, int index, unsigned units, unsigned crossing) {
    const CellSet inside = cells_of_units(units);
    const unsigned digit = 1U << index;
    return removes(cells_of_units(crossing) & ~inside, digit,
                   {technique, inside & cells_with_[index], digit, units, crossing});
  }

  bool locked_candidates() {
    // Boxes first: people find those more readily.
    for (int unit = kUnitCount - 1; unit >= 0; --unit) {
      for (int index = 0; index < kSide; ++index) {
        const unsigned places = places_[unit][index];
        if (places == 0 || count_of(places) > 3) continue;
        const CellSet cells = cells_with_[index] & kGeometry.unit_set[unit];
        for (const int other : kGeometry.cell_units[lowest_bit(cells)]) {
          const CellSet in_other = cells_with_[index] & kGeometry.unit_set[other];
          if ((cells & ~in_other) != 0 || cells == in_other) continue;
          return confines(Technique::kLockedCandidates, index, 1U << unit, 1U << other);
        }
      }
    }
    return false;
  }

  bool naked_subset(Technique technique, int size) {
    for (int unit = 0; unit < kUnitCount; ++unit) {
      NineMasks marks;
      for (int place = 0; place < kSide; ++place) {
        marks[place] = sheet_.marks(kGeometry.unit_cells[unit][place]);
      }
      const auto clears_others = [&](unsigned places, unsigned digits) {
        const CellSet cells = cells_at(unit, places);
        return removes(kGeometry.unit_set[unit] & ~cells, digits,
                       {technique, cells, digits, 1U << unit});
      };
      if (any_tight_choice(marks, size, clears_others)) return true;
    }
    return false;
  }

  bool hidden_subset(Technique technique, int size) {
    for (int unit = 0; unit < kUnitCount; ++unit) {
      const auto clears_own = [&](unsigned digits, unsigned places) {
        const CellSet cells = cells_at(unit, places);
        return removes(cells, CandidateSet::kAllDigits & ~digits,
                       {technique, cells, digits, 1U << unit});
      };
      if (any_tight_choice(places_[unit], size, clears_own)) return true;
    }
    return false;
  }

  bool fish(Technique technique, int size) {
    for (int index = 0; index < kSide; ++index) {
      for (const int first : {kFirstRow, kFirstColumn}) {
        const int first_crossing = first == kFirstRow ? kFirstColumn : kFirstRow;
        NineMasks places;
        for (int line = 0; line < kSide; ++line) places[line] = places_[first + line][index];
        const auto clears_crossing = [&](unsigned lines, unsigned crossing) {
          return confines(technique, index, lines << first, crossing << first_crossing);
        };
        if (any_tight_choice(places, size, clears_crossing)) return true;
      }
    }
    return false;
  }

  // A pivot xy or xyz that sees pincers xz and yz.
  bool wing(Technique technique, int pivot_size) {
    CellSet pairs = 0;
    for (int cell = 0; cell < kCells; ++cell) {
      if (count_of(sheet_.marks(cell)) == 2) pairs |= only_cell(cell);
    }
    for (int pivot = 0; pivot < kCells; ++pivot) {
      if (count_of(sheet_.marks(pivot)) != pivot_size) continue;
      for (CellSet left = pairs & kGeometry.peer_set[pivot]; left != 0; left &= left - 1) {
        for (CellSet right = left & (left - 1); right != 0; right &= right - 1) {
          if (pinches(technique, pivot, lowest_bit(left), lowest_bit(right))) return true;
        }
      }
    }
    return false;
  }

  bool pinches(Technique technique, int pivot, int left, int right) {
    const unsigned shared = sheet_.marks(left) & sheet_.marks(right);
    const unsigned digits = sheet_.marks(left) | sheet_.marks(right);
    if (count_of(shared) != 1 || (sheet_.marks(pivot) | shared) != digits) return false;
    CellSet seeing = kGeometry.peer_set[left] & kGeometry.peer_set[right];
    if ((sheet_.marks(pivot) & shared) != 0) seeing &= kGeometry.peer_set[pivot];
    const CellSet cells = only_cell(pivot) | only_cell(left) | only_cell(right);
    return removes(seeing, shared,
                   {.technique = technique, .cells = cells, .digits = digits, .pivot = pivot});
  }

  const Worksheet& sheet_;
  std::array<CellSet, kSide> cells_with_{};     // [digit - 1]
  std::array<NineMasks, kUnitCount> places_{};  // [unit][digit - 1]: bit p for the unit's cell p
  Pattern found_;
};

}  // namespace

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
  return PatternFinder(sheet).easiest();
}

}  // namespace bitdoku::engine
