#pragma once

#include "operations/validation/validate_job.hpp"

namespace bitdoku::ops {

// Solves every puzzle again with a second engine, and reports where the status or the smallest
// solution differs.
class CrossCheck : public Check {
 public:
  CrossCheck(const engine::SolverChoice& first, engine::EngineKind second, double timeout_seconds)
      : first_(first),
        second_(second),
        engine_(engine::kEngineNames[static_cast<std::size_t>(second)]),
        solver_({second, first.isa}, {2, Wanted::kSmallestSolution, timeout_seconds}) {}

  // Throws Error if both engines are one for some puzzle.
  void run(Batch& batch, std::vector<engine::Finding>& findings) override;

 private:
  void require_two_engines(const Batch& batch) const;

  engine::SolverChoice first_;
  engine::EngineKind second_;
  std::string_view engine_;
  SolveJob solver_;
};

}  // namespace bitdoku::ops
