#pragma once

#include "jobs/validate_job.hpp"
#include "shim.hpp"

namespace bitdoku::ops {

// A `duplicate` finding for each record that has one of Batch::matches.
class DuplicateCheck : public Check {
 public:
  void run(Batch& batch, std::vector<Finding>& findings) override;
  bool is_ordered() const override { return true; }
};

}  // namespace bitdoku::ops
