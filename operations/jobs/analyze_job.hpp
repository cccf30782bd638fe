#pragma once

#include <atomic>
#include <cstdint>

#include "analysis/description.hpp"
#include "operations/jobs/er_job.hpp"
#include "operations/jobs/general_reducer.hpp"
#include "operations/jobs/solve_job.hpp"

namespace bitdoku::ops {

class AnalyzeJob : public Job {
 public:
  struct Plan {
    engine::Topics topics;
    bool needs_status = false;  // if neither this nor the topics need it, nothing is solved
    bool needs_solution = false;
    bool needs_er = false;  // for ErJob::rating_of()
    double timeout_seconds = 0;
  };

  AnalyzeJob(const engine::SolverChoice& choice, const Plan& plan);

  void run(Batch& batch) override;
  bool has_slow_records() const override { return plan_.needs_er; }

  // Null if the record is malformed. The plan must have had a topic.
  static const engine::Description* description_of(const Batch& batch, std::size_t record);

  std::uint64_t general_records() const { return general_records_; }
  std::uint64_t ratings_timed_out() const { return rate_.timed_out(); }

 private:
  void describe_sides(Batch& batch);

  engine::SolverChoice choice_;
  Plan plan_;
  SolveJob solve_;
  GeneralReducer reducer_;
  ErJob rate_;
  PerThread<engine::RivalSearch> searches_;
  Slicer slicer_{64};
  std::atomic<std::uint64_t> general_records_ = 0;
};

}  // namespace bitdoku::ops
