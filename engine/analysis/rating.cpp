#include "analysis/rating.hpp"

#include <algorithm>

#include "analysis/trial.hpp"

namespace bitdoku::engine {
namespace {

// The hardest technique that a sheet with no single left needs, or kTrial if none is enough.
Technique hardest_pattern(Worksheet sheet) {
  Technique hardest = Technique::kNone;
  while (!sheet.is_solved()) {
    const std::optional<Pattern> pattern = find_elimination(sheet);
    if (!pattern) return Technique::kTrial;
    hardest = std::max(hardest, pattern->technique);
    pattern->apply(sheet);
    sheet.place_singles();
  }
  return hardest;
}

}  // namespace

Rating rate(const Grid& puzzle, const Grid& solution) {
  Worksheet sheet(puzzle);
  if (sheet.is_solved()) return {Technique::kNone};
  sheet.place_naked_singles();
  if (sheet.is_solved()) return {Technique::kNakedSingle};
  sheet.place_singles();
  if (sheet.is_solved()) return {Technique::kHiddenSingle};

  const Technique hardest = hardest_pattern(sheet);
  if (hardest != Technique::kTrial) return {hardest};

  // From the sheet that singles alone leave, so that depths agree with published ones.
  TrialSolver trials;
  return {Technique::kTrial, trials.depth_needed(sheet, solution)};
}

}  // namespace bitdoku::engine
