#pragma once

#include <memory>
#include <vector>

#include "operations/jobs/solve_job.hpp"
#include "validation/findings.hpp"

namespace bitdoku::ops {

// One thing that validation looks for, in a batch that has been solved.
class Check {
 public:
  virtual ~Check() = default;

  // Parallel, or serial and in input order if is_ordered(). Appends findings in any order.
  virtual void run(Batch& batch, std::vector<engine::Finding>& findings) = 0;
  virtual bool is_ordered() const { return false; }
  virtual bool is_slow() const { return false; }  // as Job::has_slow_records()
};

struct ValidateOptions {
  engine::SolverChoice solver;
  double timeout_seconds = 0;
  engine::FindingSet allowed;
  bool checks_record_count =
      true;  // a shard sees only some of the records that a count line counts
};

// A batch's findings that are not waived, by record: one for each of its rows.
struct Validation {
  std::vector<engine::Finding> findings;
  std::vector<bool> is_rejected;  // for each record: it has such a finding
  engine::ValidationTotals totals;
};

// Solves, and checks puzzles, stored solutions and stated counts. See docs/validating.md.
class ValidateJob : public Job {
 public:
  explicit ValidateJob(const ValidateOptions& options);

  void add_check(std::unique_ptr<Check> check) { checks_.push_back(std::move(check)); }

  void run(Batch& batch) override;
  bool has_slow_records() const override;
  bool has_ordered_step() const override;
  void run_in_order(Batch& batch) override;

  static const Validation& results(const Batch& batch) { return batch.state<Validation>(); }

 private:
  void run_checks(Batch& batch, bool ordered);
  void describe_multiples(const Batch& batch, const std::vector<std::uint32_t>& records,
                          std::vector<engine::Finding>& findings);
  void conclude(Batch& batch) const;

  ValidateOptions options_;
  SolveJob solver_;
  Slicer slicer_{512};
  std::vector<std::unique_ptr<Check>> checks_;
};

// The line that a finding is on.
std::uint64_t line_of(const Batch& batch, const engine::Finding& finding);

}  // namespace bitdoku::ops
