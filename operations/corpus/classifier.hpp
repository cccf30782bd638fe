#pragma once

#include <atomic>
#include <cstdint>

#include "canonical/class_keys.hpp"
#include "operations/jobs/solve_job.hpp"

namespace bitdoku::ops {

// Gives records their class keys, solving them first if the sameness needs it.
class Classifier {
 public:
  Classifier(engine::Sameness sameness, const engine::SolverChoice& choice, double timeout_seconds);

  // Parallel.
  void classify(Batch& batch, engine::ClassKeys& keys);

  // Records so far whose isomorphs were asked for, but are not known.
  std::uint64_t compared_as_they_stand() const { return compared_as_they_stand_; }

 private:
  engine::Sameness sameness_;
  SolveJob solver_;
  std::atomic<std::uint64_t> compared_as_they_stand_ = 0;
};

}  // namespace bitdoku::ops
