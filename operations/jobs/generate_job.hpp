#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "generate/schedule.hpp"
#include "pipeline/per_thread.hpp"
#include "pipeline/stages.hpp"

namespace bitdoku::ops {

// Its own source: "reading" hands out attempts or a climb, the job makes them, and the ordered step
// turns those that count into records. If it gives up, the run fails after writing what it has.
class GenerateJob : public Source, public Job {
 public:
  // Throws Error as PuzzleRequest::check().
  GenerateJob(const engine::PuzzleRequest& request, std::uint64_t count,
              const engine::SolverChoice& choice);

  bool read(Batch& batch, std::size_t records) override;
  void parse(Batch& /*batch*/) const override {}
  std::optional<std::uint64_t> total_bytes() const override { return count_ * kCells; }

  void run(Batch& batch) override;
  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override;

 private:
  engine::PuzzleRequest request_;
  std::uint64_t count_;
  engine::SolverChoice choice_;
  std::shared_ptr<Origin> origin_;
  PerThread<engine::PuzzleMaker> makers_;

  std::mutex schedule_mutex_;
  engine::Schedule schedule_;
  std::uint64_t recorded_ = 0;
};

}  // namespace bitdoku::ops
