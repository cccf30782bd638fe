#include "operations/validation/cross_check.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace bitdoku::ops {
namespace {

bool have_one_solution(const Batch& one, const Batch& other, std::size_t record) {
  if (one.kinds[record] == RecordKind::kGeneral) {
    return one.general_record(record).solution == other.general_record(record).solution;
  }
  return one.solutions[record] == other.solutions[record];
}

}  // namespace

void CrossCheck::require_two_engines(const Batch& batch) const {
  const Rules classic;
  for (std::size_t record = 0; record < batch.size(); ++record) {
    const RecordKind kind = batch.kinds[record];
    if (kind == RecordKind::kMalformed) continue;
    const Rules& rules =
        kind == RecordKind::kGeneral ? batch.general_record(record).puzzle.rules : classic;
    if (first_.engine_for(rules) != second_) continue;
    throw Error(fmt::format("{} already solves these puzzles: --cross-check needs another engine",
                            engine_));
  }
}

void CrossCheck::run(Batch& batch, std::vector<engine::Finding>& findings) {
  require_two_engines(batch);
  Batch second;
  second.puzzles = batch.puzzles;
  second.kinds = batch.kinds;
  second.general = batch.general;
  second.causes = batch.causes;
  solver_.run(second);

  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    const Status status = batch.statuses[record];
    const Status other = second.statuses[record];
    if (status == Status::kUndecided) continue;  // there is no verdict to confirm
    if (other == Status::kUndecided) {
      findings.push_back(
          {record, engine::FindingKind::kUndecided,
           fmt::format("the timeout ran out before {} confirmed the verdict", engine_)});
    } else if (other != status) {
      findings.push_back(
          {record, engine::FindingKind::kEnginesDisagree,
           fmt::format("{} says {}, not {}", engine_, name_of(other), name_of(status))});
    } else if (has_solution(status) && !have_one_solution(batch, second, record)) {
      findings.push_back({record, engine::FindingKind::kEnginesDisagree,
                          fmt::format("{} finds another smallest solution", engine_)});
    }
  }
}

}  // namespace bitdoku::ops
