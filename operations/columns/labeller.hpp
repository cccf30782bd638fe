// Sorts records into groups, for `score --group-by`, `split --stratify` and `stats`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "operations/jobs/analyze_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {

// Gives each record its value under a name, as text: that of the input's own field if it has one,
// and otherwise of a column of `analyze`, or its "size". Empty where a record has no value.
class Labeller {
 public:
  using Labels = std::vector<std::string>;  // one for each record

  // With `takes_fields`, the run must read with ReadOptions::keeps_fields.
  Labeller(std::vector<std::string> names, const Request& request, bool takes_fields = true);

  // Parallel. Labels for each name. It may solve, and so replace the batch's Answers. Throws Error,
  // listing the names that there are, if one is unknown.
  std::vector<Labels> label(Batch& batch);

 private:
  bool is_field(const std::string& name, const Batch& batch) const;
  Labels column_labels(const std::string& name, const Batch& batch) const;

  std::vector<std::string> names_;
  bool takes_fields_;
  Table table_;
  AnalyzeJob analyze_;
};

// Numbers by their value, techniques easiest first, then other words, and last the empty label.
struct LabelOrder {
  bool operator()(const std::string& one, const std::string& other) const;
};

// Throws Error if `name` has given too many labels for them to be groups.
void check_group_count(const std::string& name, std::size_t groups);

}  // namespace bitdoku::ops
