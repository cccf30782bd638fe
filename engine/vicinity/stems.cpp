#include "vicinity/stems.hpp"

#include <algorithm>
#include <numeric>

#include "core/error.hpp"
#include "vicinity/clue_set.hpp"

namespace bitdoku::engine {
namespace {

// The next ascending choice of numbers below `count`. False after the last.
bool advance(std::vector<int>& choice, int count) {
  auto place = choice.end();
  for (int highest = count - 1; place != choice.begin(); --highest) {
    if (*--place == highest) continue;
    std::iota(place, choice.end(), *place + 1);
    return true;
  }
  return false;
}

}  // namespace

void Move::check() const {
  if (std::min(off, on) < 0 || std::max(off, on) > kCells) {
    throw Error("the numbers of givens to take off and to put on run from 0 to 81");
  }
  if (off == 0 && on == 0) throw Error("take at least one given off, or put at least one on");
  if (same_pattern && off != on) {
    throw Error("to keep the pattern, put on as many givens as are taken off");
  }
}

bool Move::leads(const Grid& from, const Grid& to) const {
  int gone = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    if (same_pattern && (from[cell] == 0) != (to[cell] == 0)) return false;
    gone += from[cell] != 0 && from[cell] != to[cell] ? 1 : 0;
  }
  return gone <= off && count_clues(to) == count_clues(from) - off + on;
}

Stems::Stems(const Grid& seed, const Move& move) : seed_(seed), move_(move), removed_(move.off) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (seed[cell] != 0) givens_.push_back(cell);
  }
  std::iota(removed_.begin(), removed_.end(), 0);
  const int kept = static_cast<int>(givens_.size()) - move.off;
  has_removal_ = kept >= 0 && kept + move.on <= kCells;
}

bool Stems::fill(std::vector<Stem>& stems, std::size_t size) {
  while (stems.size() < size) {
    if (stack_.empty()) {
      if (!has_removal_) return false;
      start_next_removal();
    }
    const Partial partial = stack_.back();
    stack_.pop_back();
    partial.missing == 0 ? stems.push_back(partial.stem) : extend(partial);
  }
  return true;
}

double Stems::share_done() const {
  if (!has_removal_) return 1;
  double share = removals_started_;
  for (int taken = 0; taken < move_.off; ++taken) {
    share *= (taken + 1.0) / (static_cast<double>(givens_.size()) - taken);
  }
  return share;
}

void Stems::start_next_removal() {
  Stem stem{.cells = 0, .puzzle = seed_, .seed = seed_};
  if (!move_.same_pattern) {
    stem.cells = only_cell(kCells) - 1;
    for (const int cell : givens_) stem.cells ^= only_cell(cell);
  }
  for (const int place : removed_) {
    stem.puzzle[givens_[place]] = 0;
    stem.cells |= only_cell(givens_[place]);
  }
  stack_.push_back({stem, move_.on - move_.completed()});
  has_removal_ = advance(removed_, static_cast<int>(givens_.size()));
  ++removals_started_;
}

// Givens are added in the order of their cells, so that each set of them comes up once.
void Stems::extend(const Partial& partial) {
  const std::size_t first = stack_.size();
  ClueSet::allowed_by(partial.stem.puzzle, partial.stem.cells).for_each([&](PackedClue clue) {
    Partial next = {partial.stem, partial.missing - 1};
    next.stem.puzzle[clue.cell()] = clue.digit();
    next.stem.cells &= ~(only_cell(clue.cell() + 1) - 1);
    int room = 0;
    for_each_bit(next.stem.cells, [&](int /*cell*/) { ++room; });
    if (room >= next.missing + move_.completed()) stack_.push_back(next);
  });
  std::reverse(stack_.begin() + static_cast<std::ptrdiff_t>(first), stack_.end());
}

}  // namespace bitdoku::engine
