#pragma once

#include "analysis/rival_search.hpp"
#include "operations/validation/validate_job.hpp"

namespace bitdoku::ops {

// Reports each unique puzzle that has a redundant given. Throws Error at one that is not classic.
class MinimalCheck : public Check {
 public:
  MinimalCheck(const engine::SolverChoice& choice, double timeout_seconds)
      : choice_(choice), timeout_seconds_(timeout_seconds) {}

  void run(Batch& batch, std::vector<engine::Finding>& findings) override;

 private:
  engine::SolverChoice choice_;
  double timeout_seconds_;
  PerThread<engine::RivalSearch> searches_;
};

}  // namespace bitdoku::ops
