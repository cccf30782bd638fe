#include "operations/jobs/generate_job.hpp"

#include <algorithm>

namespace bitdoku::ops {
namespace {

struct Attempts {
  std::uint64_t first = 0;
  std::size_t count = 0;
  std::vector<engine::NewPuzzle> made;
};

void add_record(Batch& batch, const engine::NewPuzzle& made) {
  batch.positions.push_back({.line = static_cast<std::uint32_t>(batch.size())});
  batch.kinds.push_back(RecordKind::kClassic);
  batch.puzzles.push_back(made.puzzle);
  batch.solutions.push_back(made.solution);
  batch.statuses.push_back(Status::kUnique);
  batch.outcomes.push_back({.count = 1});
  batch.bytes_in += kCells;
}

}  // namespace

GenerateJob::GenerateJob(const engine::PuzzleRequest& request, std::uint64_t count,
                         const engine::SolverChoice& choice)
    : request_(request),
      count_(count),
      choice_(choice),
      origin_(std::make_shared<Origin>()),
      quota_(count, request.patience) {
  request.check();
  origin_->name = "<generated>";
}

// While the attempts under way may be enough, the batches are empty. That is no busy wait: they
// queue behind the others, and the pipeline stops reading when its window is full.
bool GenerateJob::read(Batch& batch, std::size_t records) {
  const std::scoped_lock lock(quota_mutex_);
  quota_.throw_if_given_up();
  if (quota_.is_met()) return false;
  batch.origin = origin_;
  auto& attempts = batch.state<Attempts>();
  attempts.first = started_;
  attempts.count = std::min(quota_.attempts_to_start(started_), records);
  started_ += attempts.count;
  return true;
}

void GenerateJob::run(Batch& batch) {
  auto& attempts = batch.state<Attempts>();
  attempts.made.clear();
  if (attempts.count == 0 || is_over_) return;
  attempts.made = generators_.local(request_, choice_).attempt(attempts.first, attempts.count);
}

void GenerateJob::run_in_order(Batch& batch) {
  const auto& attempts = batch.state<Attempts>();
  const std::scoped_lock lock(quota_mutex_);
  const std::size_t taken = quota_.take(attempts.made, attempts.count);
  is_over_ = quota_.is_met() || quota_.is_given_up();

  for (const engine::NewPuzzle& made : std::span(attempts.made).first(taken))
    add_record(batch, made);
  batch.first_ordinal = recorded_;
  batch.first_line = batch.first_record = recorded_ + 1;
  recorded_ += taken;
}

}  // namespace bitdoku::ops
