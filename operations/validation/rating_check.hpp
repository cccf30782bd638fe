#pragma once

#include <span>
#include <string>

#include "operations/jobs/er_job.hpp"
#include "operations/validation/validate_job.hpp"

namespace bitdoku::ops {

// Where a dataset's own ratings are, and how far they may be from ours.
struct StatedRatings {
  std::string field;
  std::span<const double> numbers;  // in place of a field: an ER for each record, or NaN
  double tolerance = 0;

  bool are_given() const { return !field.empty() || !numbers.empty(); }
};

// Reports each unique puzzle whose stated rating is not its rating on the Sudoku Explainer scale.
// Throws Error at a puzzle that is not classic.
class RatingCheck : public Check {
 public:
  RatingCheck(const StatedRatings& stated, double timeout_seconds);

  void run(Batch& batch, std::vector<engine::Finding>& findings) override;
  bool is_slow() const override { return true; }

 private:
  StatedRatings stated_;
  ErJob rate_;
};

}  // namespace bitdoku::ops
