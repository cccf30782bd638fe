#include "jobs/explain_job.hpp"

#include <vector>

#include "analysis/explanation.hpp"
#include "jobs/classic_only.hpp"
#include "shim.hpp"

namespace bitdoku::ops {
namespace {

struct Results : BatchState {
  std::vector<ExplainJob::Result> of_record;
};

}  // namespace

ExplainJob::ExplainJob(const SolverChoice& choice, double timeout_seconds, Style style)
    : solve_(choice, {.timeout_seconds = timeout_seconds}), style_(style) {}

void ExplainJob::run(Batch& batch) {
  require_classic_only(batch, "explain");
  solve_.run(batch);
  std::vector<Result>& results = batch.state<Results>().of_record;
  results.resize(batch.size());
  slicer_.run(batch.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t record = begin; record < end; ++record) {
      if (batch.statuses[record] != Status::kUnique) continue;
      const auto [rating, steps] = explain(batch.puzzles[record], batch.solutions[record]);
      results[record] = {rating, style_ == Style::kJsonArray ? to_json(steps) : to_words(steps)};
    }
  });
}

const ExplainJob::Result* ExplainJob::result_of(const Batch& batch, std::size_t record) {
  if (batch.statuses[record] != Status::kUnique) return nullptr;
  return &batch.state<Results>().of_record[record];
}

}  // namespace bitdoku::ops
