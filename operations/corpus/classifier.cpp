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
      std::count_if(batch.general.begin(), batch.general.end(), [&](const GeneralRecord& general) {
        return engine::is_keyed_by_solution(batch, general.record, sameness_)
                   ? general.puzzle.rules.has_extras()
                   : !engine::has_isomorphs(general.puzzle);
      });
}

}  // namespace bitdoku::ops
