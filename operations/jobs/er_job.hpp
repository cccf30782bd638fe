#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "pipeline/per_thread.hpp"
#include "pipeline/slicer.hpp"
#include "pipeline/stages.hpp"
#include "rating/rater.hpp"

namespace bitdoku::ops {

// Rates the unique classic puzzles of a solved batch on the Sudoku Explainer scale.
class ErJob : public Job {
 public:
  explicit ErJob(double timeout_seconds) : timeout_seconds_(timeout_seconds) {}

  void run(Batch& batch) override;
  bool has_slow_records() const override { return true; }

  // Empty for any other record, and where the timeout ran out.
  static const std::optional<engine::ErRating>& rating_of(const Batch& batch, std::size_t record);

  std::uint64_t timed_out() const { return timed_out_; }

 private:
  double timeout_seconds_;
  PerThread<engine::Rater> raters_;
  Slicer slicer_{1};
  std::atomic<std::uint64_t> timed_out_ = 0;
};

// For a call of a Rater from within a run.
engine::RatingLimits rating_limits(double timeout_seconds);

}  // namespace bitdoku::ops
