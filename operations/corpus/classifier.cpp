#include "operations/corpus/classifier.hpp"

#include <algorithm>

#include "canonical/any_size.hpp"

namespace bitdoku::ops {

Classifier::Classifier(engine::Sameness sameness, const engine::SolverChoice& choice,
                       double timeout_seconds)
    : sameness_(sameness), solver_(choice, {2, Wanted::kAnySolution, timeout_seconds}) {}

void Classifier::classify(Batch& batch, engine::ClassKeys& keys) {
  if (sameness_ == engine::Sameness::kSolution) solver_.run(batch);
  keys.compute(batch, sameness_);
  if (sameness_ == engine::Sameness::kExact) return;

  compared_as_they_stand_ +=
      std::count_if(batch.side.begin(), batch.side.end(), [&](const SideRecord& side) {
        return engine::is_keyed_by_solution(batch, side.record, sameness_)
                   ? side.puzzle.rules.has_extras()
                   : !engine::has_isomorphs(side.puzzle);
      });
}

}  // namespace bitdoku::ops
