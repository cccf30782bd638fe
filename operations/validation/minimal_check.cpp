#include "operations/validation/minimal_check.hpp"

#include <vector>

#include "analysis/minimality.hpp"

namespace bitdoku::ops {
namespace {

// In place of a record's first redundant given.
constexpr int kNoCell = -1;
constexpr int kTimedOut = -2;

}  // namespace

void MinimalCheck::run(Batch& batch, std::vector<engine::Finding>& findings) {
  refuse_pencilmarks(batch, "--require minimal");
  std::vector<int> redundant(batch.size(), kNoCell);
  const RawVector<Status> statuses = classic_statuses(batch);
  const std::vector<engine::Redundancy> found = engine::find_redundant_givens(
      batch.puzzles, batch.solutions, statuses, engine::Thoroughness::kAnyGiven,
      searches_.local(choice_, timeout_seconds_));
  for (std::size_t record = 0; record < batch.size(); ++record) {
    if (statuses[record] != Status::kUnique) continue;
    if (!found[record].is_minimal()) redundant[record] = engine::lowest_bit(found[record].cells);
    if (!found[record].is_known) redundant[record] = kTimedOut;
  }
  reducer_.run(batch, [&](std::size_t record, engine::Reduction& reduction) {
    if (!reduction.redundant().empty()) redundant[record] = reduction.redundant().front();
    if (reduction.timed_out()) redundant[record] = kTimedOut;
  });

  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    const int cell = redundant[record];
    if (cell == kTimedOut) {
      findings.push_back(
          {record, engine::FindingKind::kUndecided, "the timeout ran out on minimality"});
    } else if (cell != kNoCell) {
      const bool is_general = batch.kinds[record] == RecordKind::kGeneral;
      const int side = is_general ? batch.general_record(record).puzzle.rules.shape.side : kSide;
      findings.push_back({record,
                          engine::FindingKind::kNotMinimal,
                          "the puzzle stays unique without " + cell_name(cell, side),
                          {cell}});
    }
  }
}

}  // namespace bitdoku::ops
