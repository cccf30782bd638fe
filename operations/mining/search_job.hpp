#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <shared_mutex>

#include "operations/mining/request.hpp"
#include "operations/mining/seed_queue.hpp"
#include "operations/selection/selection.hpp"
#include "pipeline/per_thread.hpp"
#include "pipeline/stopwatch.hpp"
#include "vicinity/completer.hpp"

namespace bitdoku::ops {

// Its own source: "reading" cuts seeds into stems, the job completes them, and the ordered step
// turns the new classes into records. Each round is a pass of the pipeline.
class SearchJob : public Source, public Job {
 public:
  SearchJob(const VicinityRequest& request, Selection& selection, SearchState& state);

  bool read(Batch& batch, std::size_t records) override;
  void parse(Batch& /*batch*/) const override {}

  void run(Batch& batch) override;
  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override;
  bool begin_last_pass() override { return !has_stopped_ && state_.seeds.start_next_round(); }

  // Through the seeds that are known so far.
  Progress progress() const;
  bool has_stopped_early() const { return has_stopped_; }

 private:
  std::size_t stems_in_batch(const Grid& seed) const;

  const VicinityRequest& request_;
  Selection& selection_;
  SearchState& state_;
  std::shared_ptr<Origin> origin_ = std::make_shared<Origin>();
  PerThread<engine::Completer> completers_;
  Stopwatch age_;

  std::optional<engine::Stems> stems_;  // of the current seed
  std::shared_mutex known_mutex_;
  std::atomic<bool> has_stopped_;
  std::atomic<std::uint64_t> finds_ = 0;
  std::atomic<double> seeds_done_ = 0;
};

}  // namespace bitdoku::ops
