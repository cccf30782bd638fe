#include "jobs/minimize_job.hpp"

#include "generate/minimize.hpp"
#include "jobs/classic_only.hpp"
#include "shim.hpp"

namespace bitdoku::ops {
namespace {

struct Minimized : BatchState {
  RawVector<Grid> puzzles;
};

}  // namespace

MinimizeJob::MinimizeJob(const SolverChoice& choice, double timeout_seconds, std::uint64_t seed)
    : choice_(choice),
      timeout_seconds_(timeout_seconds),
      seed_(seed),
      solve_(choice, {.timeout_seconds = timeout_seconds}) {}

// A batch is not sliced: each puzzle asks one question a round, so a slice would leave lanes idle.
void MinimizeJob::run(Batch& batch) {
  require_classic_only(batch, "minimize");
  solve_.run(batch);
  RawVector<Grid>& puzzles = batch.state<Minimized>().puzzles = batch.puzzles;
  minimize(puzzles, batch.solutions, batch.statuses, seed_, batch.first_ordinal,
           searches_.local(choice_, timeout_seconds_));
}

const Grid* MinimizeJob::minimized(const Batch& batch, std::size_t record) {
  if (batch.statuses[record] != Status::kUnique) return nullptr;
  return &batch.state<Minimized>().puzzles[record];
}

}  // namespace bitdoku::ops
