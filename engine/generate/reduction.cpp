#include "generate/reduction.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/interruption.hpp"
#include "rules/digits.hpp"
#include "solvers/layout.hpp"

namespace bitdoku::engine {

Reduction::Reduction(Puzzle puzzle, Cells solution, const Plan& plan)
    : puzzle_(std::move(puzzle)), solution_(std::move(solution)), plan_(plan) {
  turns_.reserve(puzzle_.givens.size());
  for (std::size_t cell = 0; cell < puzzle_.givens.size(); ++cell) {
    if (puzzle_.givens[cell] != 0) turns_.push_back({static_cast<std::uint16_t>(cell)});
  }
  given_count_ = static_cast<int>(turns_.size());
}

void Reduction::shuffle(Random& random) { random.shuffle(turns_); }

void Reduction::shuffle(std::span<const std::vector<std::uint8_t>> orbits, Random& random) {
  std::vector<std::size_t> order(orbits.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  turns_.clear();
  for (const std::size_t orbit : order) {
    for (const std::uint8_t cell : orbits[orbit]) turns_.push_back({cell, false});
    turns_.back().ends_orbit = true;
  }
}

void Reduction::finish(std::span<Reduction> reductions, Solver& solver, double timeout_seconds) {
  for (auto first = reductions.begin(); first != reductions.end();) {
    const auto last = std::find_if(first, reductions.end(), [&](const Reduction& other) {
      return other.puzzle_.rules != first->puzzle_.rules;
    });
    finish_alike({first, last}, solver, timeout_seconds);
    first = last;
  }
}

// In rounds of one question from each.
void Reduction::finish_alike(std::span<Reduction> reductions, Solver& solver,
                             double timeout_seconds) {
  const Layout layout(reductions.front().puzzle_.rules);
  std::vector<Reduction*> asking;
  std::vector<bool> has_pencilmarks;
  for (Reduction& reduction : reductions) {
    has_pencilmarks.push_back(!reduction.puzzle_.pencilmarks.empty());
    reduction.begin(layout);
    asking.push_back(&reduction);
  }
  std::vector<const Puzzle*> questions;
  std::vector<Outcome> answers;
  while (!asking.empty()) {
    Interruption::throw_if_requested();
    std::erase_if(asking, [&](Reduction* reduction) { return !reduction->pose_question(layout); });
    questions.clear();
    for (const Reduction* reduction : asking) questions.push_back(&reduction->puzzle_);
    answers.resize(asking.size());
    solver.solve(questions, {1, Wanted::kCountOnly, timeout_seconds}, answers, {});
    for (std::size_t at = 0; at < asking.size(); ++at) asking[at]->take_answer(layout, answers[at]);
  }
  for (std::size_t at = 0; at < reductions.size(); ++at) {
    if (!has_pencilmarks[at]) reductions[at].puzzle_.pencilmarks.clear();
  }
}

void Reduction::begin(const Layout& layout) {
  puzzle_.pencilmarks.resize(puzzle_.givens.size(), layout.shape.all_digits());
  given_in_group_ = digits_in_groups(layout, puzzle_.givens);
  if (plan_.aim != Aim::kFindAny) return;

  // Most puzzles that are not minimal show it without any search.
  for (auto turn = turns_.begin(); turn != turns_.end() && redundant_.empty(); ++turn) {
    toggle(layout, turn->cell);
    if (is_single(layout, turn->cell)) redundant_.push_back(turn->cell);
    toggle(layout, turn->cell);
  }
}

// Goes on until the puzzle is one whose solutions are the rivals, or returns false at the end.
bool Reduction::pose_question(const Layout& layout) {
  while (next_ < turns_.size() && kept_ <= plan_.most && !timed_out_) {
    if (plan_.aim == Aim::kFindAny && !redundant_.empty()) break;
    const int cell = turns_[next_].cell;
    toggle(layout, cell);
    const bool is_too_few = given_count_ < plan_.fewest;
    if (!is_too_few && !is_single(layout, cell)) {
      puzzle_.pencilmarks[cell] ^= only(solution_[cell]);
      return true;
    }
    settle(layout, is_too_few);
  }
  return false;
}

void Reduction::take_answer(const Layout& layout, const Outcome& rivals) {
  const int cell = turns_[next_].cell;
  puzzle_.pencilmarks[cell] ^= only(solution_[cell]);
  timed_out_ = rivals.timed_out && rivals.count == 0;
  settle(layout, rivals.count != 0 || timed_out_);
}

// Whether the other givens force the cell's digit at once, as a naked or a hidden single.
bool Reduction::is_single(const Layout& layout, int cell) const {
  const auto seen_from = [&](int place) {
    DigitSet seen = 0;
    for (const int group : layout.groups_of[place]) seen |= given_in_group_[group];
    return seen;
  };
  const DigitSet digit = only(solution_[cell]);
  if ((puzzle_.pencilmarks[cell] & ~seen_from(cell)) == digit) return true;
  const auto is_closed = [&](int other) {
    return other == cell || puzzle_.givens[other] != 0 || (seen_from(other) & digit) != 0;
  };
  return std::ranges::any_of(layout.groups_of[cell], [&](int group) {
    return group < layout.unit_count && std::ranges::all_of(layout.groups[group], is_closed);
  });
}

// Takes the cell's given away, or puts it back.
void Reduction::toggle(const Layout& layout, int cell) {
  given_count_ += puzzle_.givens[cell] == 0 ? 1 : -1;
  puzzle_.givens[cell] ^= solution_[cell];
  for (const int group : layout.groups_of[cell]) given_in_group_[group] ^= only(solution_[cell]);
}

// An orbit goes a cell at a time; if one of its cells is needed, the others come back.
void Reduction::settle(const Layout& layout, bool is_needed) {
  if (!is_needed && plan_.aim != Aim::kRemove) redundant_.push_back(turns_[next_].cell);
  if (is_needed || plan_.aim != Aim::kRemove) {
    for (std::size_t turn = orbit_; turn <= next_; ++turn) toggle(layout, turns_[turn].cell);
    while (!turns_[next_].ends_orbit) ++next_;
    kept_ += static_cast<int>(next_ + 1 - orbit_);
  }
  if (turns_[next_++].ends_orbit) orbit_ = next_;
}

}  // namespace bitdoku::engine
