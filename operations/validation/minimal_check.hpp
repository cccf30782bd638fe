#pragma once

#include "analysis/rival_search.hpp"
#include "operations/jobs/general_reducer.hpp"
#include "operations/validation/validate_job.hpp"

namespace bitdoku::ops {

// Reports each unique puzzle that has a redundant given. Throws Error at pencilmarks.
class MinimalCheck : public Check {
 public:
  MinimalCheck(const engine::SolverChoice& choice, double timeout_seconds)
      : choice_(choice),
        timeout_seconds_(timeout_seconds),
        reducer_(choice, timeout_seconds, engine::Reduction::Aim::kFindAny) {}

  void run(Batch& batch, std::vector<engine::Finding>& findings) override;

 private:
  engine::SolverChoice choice_;
  double timeout_seconds_;
  GeneralReducer reducer_;
  PerThread<engine::RivalSearch> searches_;
};

}  // namespace bitdoku::ops
