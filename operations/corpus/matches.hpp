// What the operations that compare records have in common.
#pragma once

#include <cstdint>

#include "canonical/class_keys.hpp"
#include "operations/corpus/matching_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {

struct CorpusOptions {
  engine::Sameness sameness = engine::Sameness::kIsomorph;
  SpillOptions spill;
};

// Runs `job` on `inputs` with each batch's Matches set.
Summary execute_with_matches(Run& run, std::unique_ptr<Source> inputs, const CorpusOptions& corpus,
                             MatchWith scope, Job& job);

// Tells the face if some records' isomorphs could not be looked for.
void report_limits(const Classifier& classifier, const Context& context);

// A row for each record that has a match.
class MatchRowsJob : public Job {
 public:
  void run(Batch& /*batch*/) override {}
  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override;

  std::uint64_t rows() const { return rows_; }

 private:
  std::uint64_t rows_ = 0;
};

// For those rows: a record's position beside that of its match.
Table match_table();

}  // namespace bitdoku::ops
