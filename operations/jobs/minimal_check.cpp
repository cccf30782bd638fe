#include "jobs/minimal_check.hpp"

#include "analysis/minimality.hpp"
#include "jobs/classic_only.hpp"
#include "shim.hpp"

namespace bitdoku::ops {

void MinimalCheck::run(Batch& batch, std::vector<Finding>& findings) {
  require_classic_only(batch, "--require minimal");
  const std::vector<Redundancy> found =
      find_redundant_givens(batch.puzzles, batch.solutions, batch.statuses, Thoroughness::kAnyGiven,
                            searches_.local(choice_, timeout_seconds_));
  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    if (batch.statuses[record] != Status::kUnique) continue;
    if (!found[record].is_known) {
      findings.push_back({record, FindingKind::kUndecided, "the timeout ran out on minimality"});
    } else if (!found[record].is_minimal()) {
      const int cell = lowest_bit(found[record].cells);
      findings.push_back({record,
                          FindingKind::kNotMinimal,
                          "the puzzle stays unique without " + cell_name(cell),
                          {cell}});
    }
  }
}

}  // namespace bitdoku::ops
