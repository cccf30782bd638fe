#include "rating/rater.hpp"

#include <algorithm>

#include "core/interruption.hpp"
#include "rating/ladder.hpp"

namespace bitdoku::engine {
namespace {

// Steps that were found together can overlap. This one is left with what it still does.
bool trim(ErStep& step, const Pencilmarks& sheet) {
  std::erase_if(step.removed, [&](Mark mark) { return !sheet.has(mark); });
  for_each_loss(sheet, step.pattern, [&](Mark mark) { step.removed.push_back(mark); });
  std::ranges::sort(step.removed);
  return step.placed ? sheet.has(*step.placed) : !step.removed.empty();
}

// Returns whether a digit was placed.
bool apply(const ErStep& step, Pencilmarks& sheet) {
  for (const Mark mark : step.removed) sheet.remove(mark);
  for_each_loss(sheet, step.pattern, [&](Mark mark) { sheet.remove(mark); });
  if (!step.placed || !sheet.has(*step.placed)) return false;
  sheet.place(*step.placed);
  return true;
}

std::optional<ErRating> solve(Ladder& ladder, const Grid& puzzle, const Grid& solution,
                              const RatingLimits& limits, ErSteps* taken) {
  const Deadline deadline(limits.timeout_seconds);
  const DynamicChains::Effort effort{deadline, limits.may_share};
  Pencilmarks sheet{Worksheet(puzzle)};
  ErRating rating;
  for (int blanks = kCells - count_clues(puzzle); blanks > 0;) {
    Interruption::throw_if_requested();
    ErSteps& steps = ladder.next_steps({sheet, solution, rating.er, limits.ceiling, effort});
    if (steps.empty() || deadline.has_passed()) return std::nullopt;

    std::optional<Pencilmarks> found_on;
    if (taken != nullptr) found_on = sheet;
    for (ErStep& step : steps) {
      if (taken != nullptr && !trim(step, sheet)) continue;
      rating.er = std::max(rating.er, step.rating);
      if (rating.ed == 0) rating.ed = rating.er;
      if (apply(step, sheet)) {
        --blanks;
        if (rating.ep == 0) rating.ep = rating.er;
      }
      if (taken == nullptr) continue;
      if (step.lead.nodes > 0 && step.chains.empty()) {
        step.chains = chains_behind(*found_on, step.lead);
      }
      taken->push_back(std::move(step));
    }
    if (rating.er > limits.ceiling) return std::nullopt;
  }
  return rating;
}

}  // namespace

Rater::Rater() : ladder_(std::make_unique<Ladder>()) {}
Rater::Rater(Rater&&) noexcept = default;
Rater& Rater::operator=(Rater&&) noexcept = default;
Rater::~Rater() = default;

std::optional<ErRating> Rater::rate(const Grid& puzzle, const Grid& solution,
                                    const RatingLimits& limits) {
  return solve(*ladder_, puzzle, solution, limits, nullptr);
}

std::optional<ErRating> Rater::explain(const Grid& puzzle, const Grid& solution, ErSteps& steps,
                                       const RatingLimits& limits) {
  steps.clear();
  return solve(*ladder_, puzzle, solution, limits, &steps);
}

}  // namespace bitdoku::engine
