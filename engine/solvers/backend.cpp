#include "solvers/backend.hpp"

#include <algorithm>

#include "rules/catalog.hpp"

namespace bitdoku::engine {

void Backend::solve_grids(std::span<const Grid> puzzles, const Goal& goal,
                          std::span<Outcome> outcomes, std::span<Grid> solutions) {
  const bool wants_solution = goal.wanted != Wanted::kCountOnly;
  Puzzle puzzle;
  const Puzzle* const one[] = {&puzzle};
  Cells solution;
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    puzzle.givens.assign(puzzles[index].begin(), puzzles[index].end());
    solve(one, goal, outcomes.subspan(index, 1), {&solution, wants_solution ? 1U : 0U});
    if (wants_solution && outcomes[index].count > 0) {
      std::ranges::copy(solution, solutions[index].begin());
    }
  }
}

std::string_view beyond_classic(const Rules& rules) {
  if (rules.is_classic()) return "";
  if (rules.shape.has_boxes() && rules.shape != Shape{})
    return "grids other than 9x9 with 3x3 boxes";
  if (!rules.clues.empty()) return rules.clues.front().constraint->title;
  return rules.shape.has_boxes() ? "diagonals" : "Latin squares";
}

CandidateSet candidates_of(const Puzzle& puzzle) {
  CandidateSet set{};
  for (int cell = 0; cell < kCells; ++cell) {
    if (puzzle.givens[cell] > kSide) continue;
    set.add(cell, static_cast<unsigned>(puzzle.allowed(cell)) & CandidateSet::kAllDigits);
  }
  return set;
}

}  // namespace bitdoku::engine
