#pragma once

#include "analysis/rival_search.hpp"
#include "jobs/validate_job.hpp"
#include "shim.hpp"

namespace bitdoku::ops {

// Reports each unique puzzle that has a redundant given. Throws Error at one that is not classic.
class MinimalCheck : public Check {
 public:
  MinimalCheck(const SolverChoice& choice, double timeout_seconds)
      : choice_(choice), timeout_seconds_(timeout_seconds) {}

  void run(Batch& batch, std::vector<Finding>& findings) override;

 private:
  SolverChoice choice_;
  double timeout_seconds_;
  PerThread<RivalSearch> searches_;
};

}  // namespace bitdoku::ops
