#include "jobs/classifier.hpp"

#include <algorithm>
#include "shim.hpp"

namespace bitdoku::ops {

Classifier::Classifier(Sameness sameness, const SolverChoice& choice, double timeout_seconds)
    : sameness_(sameness), solver_(choice, {2, Wanted::kAnySolution, timeout_seconds}) {}

void Classifier::classify(Batch& batch, ClassKeys& keys) {
  if (sameness_ == Sameness::kSolution) solver_.run(batch);
  keys.compute(batch, sameness_);
  if (sameness_ == Sameness::kExact) return;

  compared_as_they_stand_ +=
      std::count_if(batch.side.begin(), batch.side.end(), [&](const SideRecord& side) {
        return !side.puzzle.rules.is_classic() ||
               !is_keyed_by_solution(batch, side.record, sameness_);
      });
}

}  // namespace bitdoku::ops
