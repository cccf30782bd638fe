#include "solvers/propagate/matching.hpp"

#include <array>
#include <bitset>

namespace bitdoku::engine {
namespace {

// Pairs the open cells of a unit with the digits that they lack.
class Matching {
 public:
  Matching(Board& board, int unit) : board_(board), cells_(board.layout().groups[unit]) {}

  bool filter() {
    for (const int cell : cells_) {
      DigitSet tried = 0;
      if (!augment(cell, tried)) return false;
    }
    // A cell can swap its digit for another only if the digits that are displaced in turn come
    // round to the first: both must be in one strongly connected component.
    for (DigitSet left = matched_; left != 0;) {
      const DigitSet component = component_of(lowest(left), left);
      for (const int digit : Digits(component)) board_.keep_only(holder_[digit], component);
      left &= ~component;
    }
    return true;
  }

 private:
  DigitSet swaps_for(int digit) const { return board_.digits(holder_[digit]); }

  bool augment(int cell, DigitSet& tried) {
    const DigitSet digits = board_.digits(cell);
    if (const DigitSet free = digits & ~matched_; free != 0) {
      holder_[lowest(free)] = cell;
      matched_ |= only(lowest(free));
      return true;
    }
    const DigitSet untried = digits & ~tried;
    tried |= untried;
    for (const int digit : Digits(untried)) {
      if (!augment(holder_[digit], tried)) continue;
      holder_[digit] = cell;
      return true;
    }
    return false;
  }

  DigitSet component_of(int start, DigitSet among) const {
    DigitSet reached = only(start);
    for (DigitSet followed = 0; followed != reached;) {
      const int digit = lowest(reached & ~followed);
      followed |= only(digit);
      reached |= swaps_for(digit) & among;
    }
    DigitSet leading_back = only(start);
    for (DigitSet before = 0; before != leading_back;) {
      before = leading_back;
      for (const int digit : Digits(reached & ~leading_back)) {
        if ((swaps_for(digit) & leading_back) != 0) leading_back |= only(digit);
      }
    }
    return leading_back;
  }

  Board& board_;
  const std::vector<int>& cells_;
  std::array<int, kLargestSide + 1> holder_;  // the cell of each matched digit
  DigitSet matched_ = 0;
};

}  // namespace

bool filter_by_matching(Board& board, std::size_t since) {
  const Layout& layout = board.layout();
  std::bitset<Layout::kMostUnitsOfCell * kLargestSide> changed;
  if (since == 0) changed.set();
  for (const Placement removed : board.trail().subspan(since)) {
    for (const int group : layout.groups_of[removed.cell]) {
      if (group < layout.unit_count) changed[group] = true;
    }
  }
  for (int unit = 0; unit < layout.unit_count; ++unit) {
    if (changed[unit] && !Matching(board, unit).filter()) return false;
  }
  return true;
}

}  // namespace bitdoku::engine
