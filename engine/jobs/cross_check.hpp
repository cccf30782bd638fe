#pragma once

#include "jobs/validate_job.hpp"

namespace bitdoku {

// Solves every puzzle again with a second engine, and reports where the status or the smallest
// solution differs.
class CrossCheck : public Check {
 public:
  CrossCheck(const SolverChoice& second, double timeout_seconds)
      : engine_(kEngineNames[static_cast<std::size_t>(second.engine)]),
        solver_(second, {2, Wanted::kSmallestSolution, timeout_seconds}) {}

  void run(Batch& batch, std::vector<Finding>& findings) override;

 private:
  std::string_view engine_;
  SolveJob solver_;
};

}  // namespace bitdoku
