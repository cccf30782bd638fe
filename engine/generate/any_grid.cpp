#include "generate/any_grid.hpp"

#include <algorithm>
#include <span>

#include "rules/digits.hpp"
#include "solvers/layout.hpp"

namespace bitdoku::engine {

// The digits that each cell may still hold, and how many they are.
struct GridDrawer::Draft {
  std::array<std::uint16_t, kWidestSide * kWidestSide> digits;
  std::array<std::uint8_t, kWidestSide * kWidestSide> counts;
};

GridDrawer::GridDrawer(const Rules& rules)
    : shape_(rules.shape), peers_of_(Layout(rules).peers_of) {}

// Also places each digit that this leaves alone in its cell. False if a cell is left with none.
bool GridDrawer::place(Draft& draft, int cell, unsigned digit) const {
  draft.digits[cell] = digit;
  draft.counts[cell] = 1;
  std::array<std::uint8_t, kWidestSide * kWidestSide + 1> placed;
  placed[0] = cell;
  for (int done = 0, size = 1; done < size; ++done) {
    const unsigned taken = draft.digits[placed[done]];
    bool is_empty = false;
    for (const int peer : peers_of_[placed[done]]) {
      const int loss = (draft.digits[peer] & taken) != 0 ? 1 : 0;
      const int count = draft.counts[peer] -= loss;
      draft.digits[peer] &= ~taken;
      is_empty |= count == 0;
      placed[size] = peer;
      size += loss & (count == 1 ? 1 : 0);
    }
    if (is_empty) return false;
  }
  return true;
}

// Tries the digits of the first cell with the fewest, in a random order.
bool GridDrawer::complete(const Draft& draft, Random& random, int& patience, Cells& grid) const {
  const auto counts = std::span(draft.counts).first(shape_.cells());
  std::uint8_t fewest_past_two = 0xff;  // a count of 1 wraps round to this
  for (const std::uint8_t count : counts) {
    fewest_past_two = std::min<std::uint8_t>(fewest_past_two, count - 2);
  }
  if (fewest_past_two == 0xff) {
    std::transform(draft.digits.begin(), draft.digits.begin() + counts.size(), grid.begin(),
                   lowest);
    return true;
  }
  const int cell = std::ranges::find(counts, fewest_past_two + 2) - counts.begin();
  unsigned untried = draft.digits[cell];
  for (int left = counts[cell]; left > 0 && patience > 0; --left, --patience) {
    unsigned from_choice = untried;
    for (auto skipped = random.below(left); skipped > 0; --skipped) from_choice &= from_choice - 1;
    const unsigned digit = from_choice & -from_choice;
    untried ^= digit;
    Draft next = draft;
    if (place(next, cell, digit) && complete(next, random, patience, grid)) return true;
  }
  return false;
}

// An early mistake can take for ever to undo, so a draft that meets many dead ends is thrown away.
Cells GridDrawer::draw(Random& random) const {
  Draft empty;
  empty.digits.fill(shape_.all_digits());
  empty.counts.fill(shape_.side);
  Cells grid(shape_.cells());
  while (true) {
    int patience = shape_.cells();
    if (complete(empty, random, patience, grid)) return grid;
  }
}

}  // namespace bitdoku::engine
