#include "operations/jobs/general_reducer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/error.hpp"

namespace bitdoku::ops {
namespace {

// Each puzzle asks one question a round, so fewer than this would leave lanes idle.
constexpr std::size_t kRecordsTogether = 64;

}  // namespace

void GeneralReducer::run(const Batch& batch, const Done& done) {
  const auto reduce = [&](std::span<const GeneralRecord> sides) {
    std::vector<engine::Reduction> reductions;
    std::vector<std::size_t> records;
    for (const GeneralRecord& general : sides) {
      if (batch.statuses[general.record] != Status::kUnique) continue;
      if (!general.puzzle.pencilmarks.empty()) continue;
      records.push_back(general.record);
      reductions.push_back({general.puzzle, general.solution, {aim_}});
      if (!seed_) continue;
      Random random(*seed_, batch.first_ordinal + general.record);
      reductions.back().shuffle(random);
    }
    engine::Reduction::finish(reductions, solvers_.local(choice_), timeout_seconds_);
    for (std::size_t at = 0; at < records.size(); ++at) done(records[at], reductions[at]);
  };
  const std::size_t size = batch.general.size();
  slicer_.run((size + kRecordsTogether - 1) / kRecordsTogether, [&](auto begin, auto end) {
    reduce({batch.general.begin() + begin * kRecordsTogether,
            batch.general.begin() + std::min(end * kRecordsTogether, size)});
  });
}

RawVector<Status> classic_statuses(const Batch& batch) {
  RawVector<Status> statuses = batch.statuses;
  if (statuses.empty()) return statuses;
  for (const GeneralRecord& general : batch.general) statuses[general.record] = Status::kConflict;
  return statuses;
}

void refuse_pencilmarks(const Batch& batch, std::string_view command) {
  for (const GeneralRecord& general : batch.general) {
    if (general.puzzle.pencilmarks.empty()) continue;
    throw Error(fmt::format("{}:{}: {} takes puzzles with givens, not pencilmarks",
                            batch.origin->name, batch.line_of(general.record), command));
  }
}

}  // namespace bitdoku::ops
