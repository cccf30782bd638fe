// Unique rectangles and longer loops.
//
// If the cells of a loop held only its two digits, and each unit had two of them or none, the
// digits could trade places, and the puzzle would have two solutions. So one of the cells with
// other marks, the rescuers, holds one of those.
#include <tuple>

#include "rating/techniques.hpp"

namespace bitdoku::engine {
namespace {

// Box, row, column: of two steps that are rated alike, the one met first in this order is taken.
constexpr std::array kUnitOrder = {2, 0, 1};

class LoopSearch {
 public:
  explicit LoopSearch(const Pencilmarks& sheet) : sheet_(sheet) {}

  std::optional<ErStep> easiest() {
    const CellSet pairs = sheet_.cells_where(kHasTwo);
    for (int index = 0; index < kSide; ++index) cells_with_[index] = sheet_.cells_with(index);
    for_each_bit(pairs, [&](int start) {
      digits_ = sheet_.marks(start);
      CellSet with_both = ~CellSet{0};
      for_each_bit(digits_, [&](int index) { with_both &= cells_with_[index]; });
      // A loop through an earlier pair was found from there.
      usable_ = with_both & ~(pairs & (only_cell(start) - 1));
      if (has_company(start)) extend({}, start, -1);
    });
    return std::move(best_);
  }

 private:
  struct Walk {
    CellSet cells = 0;
    CellSet rescuers = 0;
    int length = 0;
    int rescuer_count = 0;
    unsigned extra_digits = 0;
    std::array<unsigned, 2> units{};  // those of its even cells, and of its odd ones
  };

  bool has_company(int cell) const {
    const CellSet others = usable_ & ~only_cell(cell);
    const auto& units = kGeometry.cell_units[cell];
    return ((others & kGeometry.unit_set[units[0]]) != 0) &
           ((others & kGeometry.unit_set[units[1]]) != 0) &
           ((others & kGeometry.unit_set[units[2]]) != 0);
  }

  // Adds the cell, which was reached through a unit of `last_kind`.
  void extend(Walk walk, int cell, int last_kind) {
    const unsigned extra = sheet_.marks(cell) & ~digits_;
    walk.cells |= only_cell(cell);
    walk.units[walk.length++ % 2] |= kGeometry.cell_unit_bits[cell];
    if (extra != 0) {
      walk.rescuers |= only_cell(cell);
      walk.extra_digits |= extra;
      if (++walk.rescuer_count > 2 && count_of(walk.extra_digits) > 1) return;
    }
    if (walk.units[0] == walk.units[1]) return use_loop(walk);

    const CellSet free = usable_ & ~walk.cells & ~cells_of_units(walk.units[walk.length % 2]);
    for (const int kind : kUnitOrder) {
      if (kind == last_kind) continue;
      for_each_bit(free & kGeometry.unit_set[kGeometry.cell_units[cell][kind]], [&](int next) {
        if (has_company(next)) extend(walk, next, kind);
      });
    }
  }

  void use_loop(const Walk& loop) {
    if (loop.rescuer_count == 1) return offer(loop, 1, 0, loop.rescuers, digits_, {});
    if (loop.rescuer_count == 0) return;
    if (count_of(loop.extra_digits) == 1) {
      CellSet seeing = ~CellSet{0};
      for_each_bit(loop.rescuers, [&](int cell) { seeing &= kGeometry.peer_set[cell]; });
      offer(loop, 2, 0, seeing, loop.extra_digits, {});
    }
    if (loop.rescuer_count != 2) return;
    for (const int kind : kUnitOrder) {
      const int unit = kGeometry.cell_units[lowest_bit(loop.rescuers)][kind];
      if ((loop.rescuers & ~kGeometry.unit_set[unit]) != 0) continue;
      use_locked_digit(loop, unit);
      if (count_of(loop.extra_digits) > 1) use_subsets(loop, unit);
    }
  }

  // Type 4: one of the two rescuers holds one of the loop's digits, so neither holds the other.
  void use_locked_digit(const Walk& loop, int unit) {
    for_each_bit(digits_, [&](int index) {
      if (count_of(sheet_.places(unit, index)) != 2) return;
      offer(loop, 4, 0, loop.rescuers, digits_ & ~(1U << index),
            {.digits = 1U << index, .units = 1U << unit});
    });
  }

  // Type 3: the two rescuers count as one cell of a naked or hidden subset.
  void use_subsets(const Walk& loop, int unit) {
    const NineMasks marks = marks_in(sheet_, unit), places = places_in(sheet_, unit);
    const int blanks = count_of(open_among(marks));
    unsigned rescuing = 0, common = loop.extra_digits;
    for (int place = 0; place < kSide; ++place) {
      if ((loop.rescuers & only_cell(kGeometry.unit_cells[unit][place])) == 0) continue;
      rescuing |= 1U << place;
      common &= marks[place];
    }
    for (int size = count_of(loop.extra_digits); 2 * size <= blanks; ++size) {
      const auto naked = [&](unsigned chosen, unsigned digits) {
        unsigned covered = common;
        for_each_bit(chosen, [&](int place) { covered |= marks[place]; });
        if (covered != digits) return;
        const CellSet cells = cells_at(unit, chosen);
        offer(loop, 3, size - 1, kGeometry.unit_set[unit] & ~cells & ~loop.rescuers, digits,
              {Technique::kNakedPair, cells, digits, 1U << unit});
      };
      for_each_tight_set(marks, size, size - 1, open_among(marks) & ~rescuing, 0, loop.extra_digits,
                         naked);
      if (2 * size == blanks) break;

      const auto hidden = [&](unsigned digits, unsigned chosen) {
        const CellSet cells = cells_at(unit, chosen & ~rescuing);
        offer(loop, 3, size - 2, cells, CandidateSet::kAllDigits & ~digits,
              {Technique::kHiddenPair, cells, digits, 1U << unit});
      };
      unsigned taken = 0;
      for_each_bit(digits_, [&](int index) { taken |= places[index]; });
      taken &= ~(rescuing & -rescuing);
      if (count_of(taken) > size) continue;
      for_each_tight_set(places, size, size - 2, open_among(places) & ~digits_ & ~loop.extra_digits,
                         digits_, taken, hidden);
    }
  }

  void offer(const Walk& loop, int type, int tenths_more, CellSet losers, unsigned lost_digits,
             const Pattern& helper) {
    losers &= sheet_.cells_with_any(lost_digits);
    if (losers == 0) return;
    tenths_more += loop.length >= 10 ? 5 : loop.length / 2 - 2;
    ErStep step = step_of(
        Method::kUniqueLoop,
        {.cells = loop.cells, .digits = digits_, .losers = losers, .lost_digits = lost_digits},
        tenths_more);
    step.type = type;
    step.helper = helper;
    if (best_ && std::tie(best_->rating, best_->type) <= std::tie(step.rating, type)) return;
    best_ = std::move(step);
  }

  const Pencilmarks& sheet_;
  std::array<CellSet, kSide> cells_with_{};
  unsigned digits_ = 0;
  CellSet usable_ = 0;
  std::optional<ErStep> best_;
};

}  // namespace

void find_unique_loop(const Pencilmarks& sheet, ErSteps& found) {
  if (std::optional<ErStep> step = LoopSearch(sheet).easiest()) found.push_back(std::move(*step));
}

}  // namespace bitdoku::engine
