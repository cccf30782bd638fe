#include "analysis/explanation.hpp"

#include <fmt/core.h>

#include "analysis/trial.hpp"
#include "core/rules.hpp"

namespace bitdoku::engine {
namespace {

// Empty if there is none.
std::string contradiction_in(const Worksheet& sheet) {
  for (int cell = 0; cell < kCells; ++cell) {
    if (sheet.digits()[cell] == 0 && sheet.marks(cell) == 0) {
      return cell_name(cell) + " has no candidate";
    }
  }
  for (int unit = 0; unit < kUnitCount; ++unit) {
    if (const unsigned homeless = sheet.tally(unit).homeless(); homeless != 0) {
      return fmt::format("{} has no place for {}", units_of({})[unit].name, lowest_digit(homeless));
    }
  }
  return {};
}

void follow_singles(Worksheet sheet, Candidate assumed, Step& step) {
  sheet.place(assumed);
  while ((step.contradiction = contradiction_in(sheet)).empty()) {
    step.chain.push_back(find_single(sheet).value().placement());
    sheet.place(step.chain.back());
  }
}

Step trial_step(const Worksheet& sheet, const Grid& solution) {
  TrialSolver trials;
  const auto [candidate, depth] = trials.shallowest_refutation(sheet, solution);
  Step step{.depth = depth};
  step.pattern.technique = Technique::kTrial;
  step.pattern.cells = step.pattern.losers = only_cell(candidate.cell);
  step.pattern.digits = step.pattern.lost_digits = only_digit(candidate.digit);
  if (depth == 1) follow_singles(sheet, candidate, step);
  return step;
}

Step easiest_step(const Worksheet& sheet, const Grid& solution) {
  std::optional<Pattern> pattern = find_single(sheet);
  if (pattern) return {.pattern = *pattern, .placed = {pattern->placement()}};

  pattern = find_elimination(sheet);
  Step step = pattern ? Step{.pattern = *pattern} : trial_step(sheet, solution);
  for_each_bit(step.pattern.losers, [&](int cell) {
    for_each_bit(sheet.marks(cell) & step.pattern.lost_digits,
                 [&](int index) { step.removed.push_back({cell, index + 1}); });
  });
  return step;
}

}  // namespace

Explanation explain(const Grid& puzzle, const Grid& solution) {
  Explanation explanation{.rating = rate(puzzle, solution)};
  for (Worksheet sheet(puzzle); !sheet.is_solved();) {
    explanation.steps.emplace_back(easiest_step(sheet, solution)).pattern.apply(sheet);
  }
  return explanation;
}

}  // namespace bitdoku::engine
