#pragma once

#include <cstdint>
#include <span>

#include "operations/jobs/solve_job.hpp"

namespace bitdoku::ops {

// A row for each of a record's `limit` smallest solutions, ascending, and one row without a
// solution for a record that has none or runs out of time. Rows come a bounded page at a time.
class AllSolutionsJob : public Job {
 public:
  AllSolutionsJob(const engine::SolverChoice& choice, std::uint64_t limit, double timeout_seconds);

  void run(Batch& batch) override;
  bool next_rows(Batch& batch) override;

  // Empty for a row without a solution.
  static std::span<const std::uint8_t> solution_in_row(const Batch& batch, std::size_t row);

 private:
  struct Page;

  bool is_listed_whole(const Batch& batch, std::size_t record) const;
  void list_whole_records(Batch& batch, Page& page);
  void list_part_of_record(Batch& batch, Page& page);

  std::uint64_t limit_;
  double timeout_seconds_;
  std::uint64_t counting_limit_;
  SolveJob counter_;
  Slicer slicer_{64};
};

}  // namespace bitdoku::ops
