#include "operations/jobs/generate_job.hpp"

#include "operations/jobs/new_records.hpp"

namespace bitdoku::ops {
namespace {

struct Attempts {
  engine::Assignment assignment;
  std::vector<engine::NewPuzzle> made;
};

}  // namespace

GenerateJob::GenerateJob(const engine::PuzzleRequest& request, std::uint64_t count,
                         const engine::SolverChoice& choice)
    : request_(request),
      count_(count),
      choice_(choice),
      origin_(std::make_shared<Origin>()),
      schedule_(request, count) {
  origin_->name = "<generated>";
}

// While the attempts under way may be enough, the batches are empty. That is no busy wait: they
// queue behind the others, and the pipeline stops reading when its window is full.
bool GenerateJob::read(Batch& batch, std::size_t records) {
  const std::scoped_lock lock(schedule_mutex_);
  schedule_.throw_if_given_up();
  if (schedule_.is_met()) return false;
  batch.origin = origin_;
  batch.state<Attempts>().assignment = schedule_.assign(records);
  return true;
}

void GenerateJob::run(Batch& batch) {
  auto& [assignment, made] = batch.state<Attempts>();
  made.clear();
  if (assignment.count == 0) return;
  made = makers_.local(request_, choice_).make(assignment, schedule_.called_off(assignment));
}

void GenerateJob::run_in_order(Batch& batch) {
  auto& [assignment, made] = batch.state<Attempts>();
  const std::scoped_lock lock(schedule_mutex_);
  schedule_.take(assignment, made);

  for (const engine::NewPuzzle& one : made) add_new_record(batch, one.puzzle, one.solution);
  batch.first_ordinal = recorded_;
  batch.first_line = batch.first_record = recorded_ + 1;
  recorded_ += made.size();
}

}  // namespace bitdoku::ops
