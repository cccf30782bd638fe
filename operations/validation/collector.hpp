#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pipeline/stages.hpp"
#include "validation/findings.hpp"

namespace bitdoku::ops {

// A finding with all that it takes to draw it, after its batch has gone.
struct Example {
  engine::Finding finding;
  std::string file;
  std::uint64_t line = 0;
  std::string raw;  // the start of a malformed record
  Rules rules;
  Notation notation;
  Cells givens;  // empty if there is no grid
  Cells stored;  // if the finding is about the stored solution
};

// Adds up a validation's batches, and keeps the first few findings of each kind.
class ValidationCollector : public Sink {
 public:
  static constexpr std::uint64_t kExamplesPerKind = 8;

  void format(const Batch& /*batch*/, Bytes& /*out*/) const override {}
  void write(const Batch& batch, const Bytes& formatted) override;
  bool takes_rows() const override { return false; }

  engine::ValidationTotals totals;
  std::vector<Example> examples;
};

}  // namespace bitdoku::ops
