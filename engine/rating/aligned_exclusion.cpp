// Aligned pair and triple exclusion.
//
// Two or three cells cannot hold digits that would leave nothing for an excluder: a cell that sees
// them all. A mark that is in no combination left is false.
#include "rating/techniques.hpp"

namespace bitdoku::engine {
namespace {

bool sees(int cell, int other) {
  return (kGeometry.cell_unit_bits[cell] & kGeometry.cell_unit_bits[other]) != 0;
}

// The cells that see two or more of these.
CellSet seeing_two_of(CellSet cells) {
  CellSet once = 0, twice = 0;
  for_each_bit(cells, [&](int cell) {
    twice |= once & kGeometry.peer_set[cell];
    once |= kGeometry.peer_set[cell];
  });
  return twice;
}

// Within one unit, an exclusion is a subset, which has been tried.
bool lie_in_one_unit(CellSet cells) {
  const auto& units = kGeometry.cell_units[lowest_bit(cells)];
  return ((cells & ~kGeometry.unit_set[units[0]]) == 0) |
         ((cells & ~kGeometry.unit_set[units[1]]) == 0) |
         ((cells & ~kGeometry.unit_set[units[2]]) == 0);
}

class Excluders {
 public:
  Excluders(const Pencilmarks& sheet, CellSet cells) {
    for_each_bit(cells, [&](int cell) { marks_[count_++] = sheet.marks(cell); });
  }

  // The digits that the last cell cannot hold if the others hold these.
  unsigned forbidden_after(unsigned digits) const {
    unsigned forbidden = 0;
    for (int at = 0; at < count_; ++at) {
      const unsigned left = marks_[at] & ~digits;
      forbidden |= left == 0 ? ~0U : without_lowest(left) == 0 ? left : 0;
    }
    return forbidden;
  }

 private:
  std::array<std::uint16_t, Geometry::kPeerCount> marks_;
  int count_ = 0;
};

template <std::size_t kSize>
void try_cells(const Pencilmarks& sheet, const std::array<int, kSize>& cells, CellSet excluding,
               ErSteps& found) {
  CellSet aligned = 0;
  for (const int cell : cells) aligned |= only_cell(cell);
  if (lie_in_one_unit(aligned | excluding)) return;

  const Excluders excluders(sheet, excluding);
  const int first = cells[0], last = cells[kSize - 1];
  std::array<unsigned, kSize> possible{};
  for_each_bit(sheet.marks(first), [&](int index) {
    const unsigned digit = 1U << index;
    const unsigned for_last = sheet.marks(last) & ~(sees(first, last) ? digit : 0);
    if constexpr (kSize == 2) {
      const unsigned allowed = for_last & ~excluders.forbidden_after(digit);
      possible[0] |= allowed != 0 ? digit : 0;
      possible[1] |= allowed;
    } else {
      const int middle = cells[1];
      for_each_bit(sheet.marks(middle) & ~(sees(first, middle) ? digit : 0), [&](int other) {
        const unsigned second = 1U << other;
        const unsigned allowed = for_last & ~(sees(middle, last) ? second : 0) &
                                 ~excluders.forbidden_after(digit | second);
        possible[0] |= allowed != 0 ? digit : 0;
        possible[1] |= allowed != 0 ? second : 0;
        possible[2] |= allowed;
      });
    }
  });

  std::vector<Mark> removed;
  for (std::size_t at = 0; at < kSize; ++at) {
    for_each_bit(sheet.marks(cells[at]) & ~possible[at],
                 [&](int index) { removed.push_back(mark_at(cells[at], index)); });
  }
  if (removed.empty()) return;
  const Method method = kSize == 2 ? Method::kAlignedPair : Method::kAlignedTriple;
  ErStep& step = found.emplace_back(step_of(method, {.cells = aligned}));
  step.removed = std::move(removed);
  step.helper.cells = excluding;
}

}  // namespace

void find_aligned_pair(const Pencilmarks& sheet, ErSteps& found) {
  const CellSet blanks = sheet.cells_where(kHasSeveral), small = sheet.cells_where(kHasTwo);
  const std::size_t before = found.size();
  for_each_bit(blanks, [&](int second) {
    const CellSet near = small & kGeometry.peer_set[second];
    for_each_bit(blanks & (only_cell(second) - 1) & seeing_two_of(near), [&](int first) {
      if (found.size() > before) return;
      try_cells<2>(sheet, {first, second}, near & kGeometry.peer_set[first], found);
    });
  });
}

void find_aligned_triples(const Pencilmarks& sheet, ErSteps& found) {
  const CellSet blanks = sheet.cells_where(kHasSeveral);
  const CellSet small = blanks & ~sheet.cells_where([](std::uint16_t marks) {
    return kHasMany(without_lowest(marks));
  });
  for_each_bit(blanks, [&](int third) {
    const CellSet near = small & kGeometry.peer_set[third];
    for_each_bit(blanks & (only_cell(third) - 1) & seeing_two_of(near), [&](int second) {
      const CellSet nearer = near & kGeometry.peer_set[second];
      for_each_bit(blanks & (only_cell(second) - 1) & seeing_two_of(nearer), [&](int first) {
        // The scale counts a triple only if one of its cells is small and sees another.
        const CellSet cells = only_cell(first) | only_cell(second) | only_cell(third);
        const CellSet seen =
            kGeometry.peer_set[first] | kGeometry.peer_set[second] | kGeometry.peer_set[third];
        if ((cells & small & seen) == 0) return;
        try_cells<3>(sheet, {first, second, third}, nearer & kGeometry.peer_set[first], found);
      });
    });
  });
}

}  // namespace bitdoku::engine
