#include "solvers/engine.hpp"

#include <algorithm>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"

namespace bitdoku::engine {
namespace {

// Some engines would take for ever to reach a contradiction in the last row.
bool is_plainly_unsolvable(const Puzzle& puzzle, const Layout& layout) {
  const Shape& shape = layout.shape;
  const Cells& givens = puzzle.givens;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (givens[cell] > shape.side || puzzle.allowed(cell) == 0) return true;
  }
  const std::vector<DigitSet> given_in = digits_in_groups(layout, givens);
  for (int group = 0; group < layout.group_count(); ++group) {
    const auto is_given = [&](int cell) { return givens[cell] != 0; };
    if (std::ranges::count_if(layout.groups[group], is_given) > size_of(given_in[group]))
      return true;
  }
  for (int cell = 0; cell < shape.cells(); ++cell) {
    DigitSet open = puzzle.allowed(cell);
    for (const int group : layout.groups_of[cell]) open &= ~given_in[group];
    if (givens[cell] == 0 && open == 0) return true;
  }
  const auto is_too_long = [&](const auto& group) { return std::ssize(group) > shape.side; };
  const auto is_broken = [&](const Clue& clue) { return !may_hold(clue, shape.side, givens); };
  return std::ranges::any_of(layout.groups, is_too_long) ||
         std::ranges::any_of(layout.clues, is_broken);
}

}  // namespace

void Engine::solve(std::span<const Puzzle* const> puzzles, const Goal& goal,
                   std::span<Outcome> outcomes, std::span<Cells> solutions) {
  adopt(puzzles.front()->rules);
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    outcomes[index] = solve_one(*puzzles[index], goal,
                                goal.wanted == Wanted::kCountOnly ? nullptr : &solutions[index]);
  }
}

void Engine::enumerate(std::span<const Puzzle* const> puzzles, const Goal& goal,
                       std::span<Outcome> outcomes, const Solver::Visitor& visit) {
  adopt(puzzles.front()->rules);
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    const auto pass_on = [&](std::span<const std::uint8_t> solution) { visit(index, solution); };
    outcomes[index] = solve_one(*puzzles[index], goal, nullptr, pass_on);
  }
}

void Engine::adopt(const Rules& rules) {
  if (!layout_ || layout_->rules != rules) prepare(layout_.emplace(rules));
}

Outcome Engine::solve_one(const Puzzle& puzzle, const Goal& goal, Cells* solution,
                          SolutionCounter::Visitor visit) {
  if (is_plainly_unsolvable(puzzle, *layout_)) return {0, false};

  Budget budget(goal.timeout_seconds);
  SolutionCounter counter(goal.limit, budget, std::move(visit));
  search(puzzle, *layout_, counter);
  if (solution != nullptr && counter.count() > 0) {
    *solution = counter.smallest();
    const bool saw_all = counter.count() < goal.limit;
    if (goal.wanted == Wanted::kSmallestSolution && !saw_all) {
      find_smallest(puzzle, *layout_, *solution, budget);
    }
  }
  effort_.nodes += budget.nodes();
  return {counter.count(), budget.is_spent()};
}

// Cell by cell: while some solution has a lower digit here, move to it; then fix the cell.
void Engine::find_smallest(const Puzzle& puzzle, const Layout& layout, Cells& solution,
                           Budget& budget) {
  const int cells = layout.shape.cells();
  Puzzle narrowed = puzzle;
  narrowed.pencilmarks.resize(cells, layout.shape.all_digits());
  for (int cell = 0; cell < cells && budget.check_clock(); ++cell) {
    DigitSet open = narrowed.allowed(cell);
    for (const int peer : layout.peers_of[cell]) {
      if (narrowed.givens[peer] != 0) open &= ~only(narrowed.givens[peer]);
    }
    while ((open &= digits_below(solution[cell])) != 0) {
      narrowed.pencilmarks[cell] = open;
      SolutionCounter lower(1, budget);
      search(narrowed, layout, lower);
      if (lower.count() == 0) break;
      solution = lower.smallest();
    }
    narrowed.givens[cell] = solution[cell];
    narrowed.pencilmarks[cell] = only(solution[cell]);
  }
}

}  // namespace bitdoku::engine
