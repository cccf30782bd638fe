#pragma once

#include <cstdint>

#include "analysis/rival_search.hpp"
#include "jobs/solve_job.hpp"
#include "shim.hpp"

namespace bitdoku::ops {

// Throws Error at a puzzle that is not classic.
class MinimizeJob : public Job {
 public:
  MinimizeJob(const SolverChoice& choice, double timeout_seconds, std::uint64_t seed);

  void run(Batch& batch) override;

  // Null unless the record is a unique puzzle.
  static const Grid* minimized(const Batch& batch, std::size_t record);

 private:
  SolverChoice choice_;
  double timeout_seconds_;
  std::uint64_t seed_;
  SolveJob solve_;
  PerThread<RivalSearch> searches_;
};

}  // namespace bitdoku::ops
