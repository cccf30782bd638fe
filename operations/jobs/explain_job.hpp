#pragma once

#include <string>

#include "analysis/rating.hpp"
#include "jobs/solve_job.hpp"
#include "shim.hpp"

namespace bitdoku::ops {

// Throws Error at a puzzle that is not classic.
class ExplainJob : public Job {
 public:
  enum class Style : std::uint8_t { kNumberedLines, kJsonArray };

  struct Result {
    Rating rating;
    std::string steps;
  };

  ExplainJob(const SolverChoice& choice, double timeout_seconds, Style style);

  void run(Batch& batch) override;

  // Null unless the record is a unique puzzle.
  static const Result* result_of(const Batch& batch, std::size_t record);

 private:
  SolveJob solve_;
  Style style_;
  Slicer slicer_{1};
};

}  // namespace bitdoku::ops
