#include "operations/jobs/analyze_job.hpp"

#include <vector>

namespace bitdoku::ops {
namespace {

struct Descriptions {
  std::vector<engine::Description> of_record;
};

Goal goal_of(const AnalyzeJob::Plan& plan) {
  Goal goal{.wanted = Wanted::kCountOnly, .timeout_seconds = plan.timeout_seconds};
  if (plan.topics.need_solutions() || plan.needs_er) goal.wanted = Wanted::kAnySolution;
  if (plan.needs_solution) goal.wanted = Wanted::kSmallestSolution;
  return goal;
}

}  // namespace

AnalyzeJob::AnalyzeJob(const engine::SolverChoice& choice, const Plan& plan)
    : choice_(choice),
      plan_(plan),
      solve_(choice, goal_of(plan)),
      reducer_(choice, plan.timeout_seconds,
               plan.topics.redundant ? engine::Reduction::Aim::kFindAll
                                     : engine::Reduction::Aim::kFindAny),
      rate_(plan.timeout_seconds) {}

void AnalyzeJob::run(Batch& batch) {
  general_records_ += batch.general.size();
  const engine::Topics& topics = plan_.topics;
  if (plan_.needs_status || plan_.needs_solution || plan_.needs_er || topics.need_solutions()) {
    solve_.run(batch);
  }
  if (plan_.needs_er) rate_.run(batch);
  if (!topics.any()) return;

  const RawVector<Status> statuses = classic_statuses(batch);
  std::vector<engine::Description>& descriptions = batch.state<Descriptions>().of_record;
  descriptions.resize(batch.size());
  slicer_.run(batch.size(), [&](std::size_t begin, std::size_t end) {
    const auto slice = [&](auto& all) {
      return all.empty() ? std::span(all) : std::span(all).subspan(begin, end - begin);
    };
    describe(slice(batch.puzzles), slice(batch.solutions), slice(statuses), topics,
             searches_.local(choice_, plan_.timeout_seconds), slice(descriptions));
  });
  describe_sides(batch);
}

// Of other sizes and variants, only the givens that can go are known.
void AnalyzeJob::describe_sides(Batch& batch) {
  std::vector<engine::Description>& descriptions = batch.state<Descriptions>().of_record;
  for (const GeneralRecord& general : batch.general) descriptions[general.record] = {};
  const engine::Topics& topics = plan_.topics;
  if (!topics.minimal && !topics.redundant) return;
  reducer_.run(batch, [&](std::size_t record, engine::Reduction& reduction) {
    if (reduction.timed_out()) return;
    if (topics.minimal) descriptions[record].minimal = reduction.redundant().empty();
    if (topics.redundant) descriptions[record].redundant = reduction.redundant().size();
  });
}

const engine::Description* AnalyzeJob::description_of(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kMalformed) return nullptr;
  return &batch.state<Descriptions>().of_record[record];
}

}  // namespace bitdoku::ops
