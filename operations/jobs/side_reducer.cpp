#include "operations/jobs/side_reducer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/error.hpp"

namespace bitdoku::ops {
namespace {

// Each puzzle asks one question a round, so fewer than this would leave lanes idle.
constexpr std::size_t kRecordsTogether = 64;

}  // namespace

void SideReducer::run(const Batch& batch, const Done& done) {
  const auto reduce = [&](std::span<const SideRecord> sides) {
    std::vector<engine::Reduction> reductions;
    std::vector<std::size_t> records;
    for (const SideRecord& side : sides) {
      if (batch.statuses[side.record] != Status::kUnique) continue;
      if (!side.puzzle.pencilmarks.empty()) continue;
      records.push_back(side.record);
      reductions.push_back({side.puzzle, side.solution, {aim_}});
      if (!seed_) continue;
      Random random(*seed_, batch.first_ordinal + side.record);
      reductions.back().shuffle(random);
    }
    engine::Reduction::finish(reductions, solvers_.local(choice_), timeout_seconds_);
    for (std::size_t at = 0; at < records.size(); ++at) done(records[at], reductions[at]);
  };
  const std::size_t size = batch.side.size();
  slicer_.run((size + kRecordsTogether - 1) / kRecordsTogether, [&](auto begin, auto end) {
    reduce({batch.side.begin() + begin * kRecordsTogether,
            batch.side.begin() + std::min(end * kRecordsTogether, size)});
  });
}

RawVector<Status> classic_statuses(const Batch& batch) {
  RawVector<Status> statuses = batch.statuses;
  if (statuses.empty()) return statuses;
  for (const SideRecord& side : batch.side) statuses[side.record] = Status::kConflict;
  return statuses;
}

void refuse_pencilmarks(const Batch& batch, std::string_view command) {
  for (const SideRecord& side : batch.side) {
    if (side.puzzle.pencilmarks.empty()) continue;
    throw Error(fmt::format("{}:{}: {} takes puzzles with givens, not pencilmarks",
                            batch.origin->name, batch.line_of(side.record), command));
  }
}

}  // namespace bitdoku::ops
