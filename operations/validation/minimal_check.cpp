#include "operations/validation/minimal_check.hpp"

#include "analysis/minimality.hpp"
#include "operations/jobs/classic_only.hpp"

namespace bitdoku::ops {

void MinimalCheck::run(Batch& batch, std::vector<engine::Finding>& findings) {
  require_classic_only(batch, "--require minimal");
  const std::vector<engine::Redundancy> found = engine::find_redundant_givens(
      batch.puzzles, batch.solutions, batch.statuses, engine::Thoroughness::kAnyGiven,
      searches_.local(choice_, timeout_seconds_));
  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    if (batch.statuses[record] != Status::kUnique) continue;
    if (!found[record].is_known) {
      findings.push_back(
          {record, engine::FindingKind::kUndecided, "the timeout ran out on minimality"});
    } else if (!found[record].is_minimal()) {
      const int cell = engine::lowest_bit(found[record].cells);
      findings.push_back({record,
                          engine::FindingKind::kNotMinimal,
                          "the puzzle stays unique without " + cell_name(cell),
                          {cell}});
    }
  }
}

}  // namespace bitdoku::ops
