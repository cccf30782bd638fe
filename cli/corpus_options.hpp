// What the commands that compare records have in common.
#pragma once

#include "corpus/matching_job.hpp"
#include "jobs/classifier.hpp"
#include "run.hpp"
#include "shim.hpp"

namespace bitdoku::cli {

struct CorpusOptions {
  Sameness sameness = Sameness::kIsomorph;
  SpillOptions spill;
  bool is_any_given = false;

  void declare_sameness(Flags& flags);  // --by
  void declare_spill(Flags& flags);     // --memory, --temp-dir

  Classifier make_classifier(const CommonOptions& common) const {
    return {sameness, common.solver, common.timeout_seconds};
  }
};

// Run::execute() for a job that reads Batch::matches.
void execute_with_matches(Run& run, const CommonOptions& common, const CorpusOptions& corpus,
                          MatchWith scope, Job& job);

// A record's position beside that of its match.
Table match_table();

// Tells the user if some records' isomorphs could not be looked for.
void warn_of_limits(const Classifier& classifier);

}  // namespace bitdoku::cli
