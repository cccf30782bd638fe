#include "operations/jobs/er_job.hpp"

#include <vector>

#include "pipeline/threads.hpp"

namespace bitdoku::ops {
namespace {

struct ErRatings {
  std::vector<std::optional<engine::ErRating>> of_record;
};

}  // namespace

engine::RatingLimits rating_limits(double timeout_seconds) {
  return {.timeout_seconds = timeout_seconds, .may_share = threads_in_run() > 1};
}

void ErJob::run(Batch& batch) {
  auto& ratings = batch.state<ErRatings>().of_record;
  ratings.assign(batch.size(), std::nullopt);
  const engine::RatingLimits limits = rating_limits(timeout_seconds_);
  slicer_.run(batch.size(), [&](std::size_t begin, std::size_t end) {
    engine::Rater& rater = raters_.local();
    for (std::size_t record = begin; record < end; ++record) {
      if (batch.kinds[record] != RecordKind::kClassic) continue;
      if (batch.statuses[record] != Status::kUnique) continue;
      ratings[record] = rater.rate(batch.puzzles[record], batch.solutions[record], limits);
      if (!ratings[record]) ++timed_out_;
    }
  });
}

const std::optional<engine::ErRating>& ErJob::rating_of(const Batch& batch, std::size_t record) {
  return batch.state<ErRatings>().of_record[record];
}

}  // namespace bitdoku::ops
