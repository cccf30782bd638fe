#pragma once

#include <optional>
#include <string>
#include <vector>

#include "operations/corpus/matches.hpp"
#include "operations/validation/collector.hpp"
#include "operations/validation/rating_check.hpp"
#include "validation/findings.hpp"

namespace bitdoku::ops {

struct ValidateRequest : Request {
  engine::FindingSet allowed;
  bool requires_minimal = false;
  bool requires_distinct = false;
  CorpusOptions corpus;                             // for `requires_distinct`
  std::optional<engine::EngineKind> second_engine;  // confirms every verdict
  StatedRatings ratings;

  bool lists_findings = true;
  std::string clean_path;    // for copies of the records without a finding
  std::string rejects_path;  // and of the others

  // Each takes a list of names, as users write them.
  void allow(std::string_view findings);
  void require(std::string_view properties);
};

struct ValidateSummary : Summary {
  engine::ValidationTotals validation;
  std::vector<Example> examples;  // the first few findings of each kind
};

// A row for each finding: see docs/validating.md. A batch has them in its Validation.
ValidateSummary validate(const ValidateRequest& request, const Context& context);

}  // namespace bitdoku::ops
