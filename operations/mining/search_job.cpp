#include "operations/mining/search_job.hpp"

#include <mutex>
#include <vector>

#include "operations/jobs/new_records.hpp"

namespace bitdoku::ops {
namespace {

struct Work {
  std::vector<engine::Stem> stems;
  double seeds_done = 0;  // once these are

  Batch finds;
  engine::ClassKeys keys;
  Selected selected;
};

}  // namespace

SearchJob::SearchJob(const VicinityRequest& request, Selection& selection, SearchState& state)
    : request_(request),
      selection_(selection),
      state_(state),
      has_stopped_(state.finds >= request.most_finds) {
  origin_->name = "<found>";
}

std::size_t SearchJob::stems_in_batch(const Grid& seed) const {
  if (request_.pipeline.batch_records != 0) return request_.pipeline.batch_records;
  // Near a seed with givens to spare almost every way succeeds, and the finds would fill memory.
  constexpr int kMostCluesWithFewFinds = 27;
  const std::size_t good = engine::Completer::good_batch(request_.move);
  return count_clues(seed) <= kMostCluesWithFewFinds ? good : good / 8;
}

bool SearchJob::read(Batch& batch, std::size_t /*records*/) {
  SeedQueue& seeds = state_.seeds;
  if (!seeds.current()) return false;
  if (request_.most_seconds > 0 && age_.seconds() >= request_.most_seconds) has_stopped_ = true;
  if (has_stopped_) return false;

  batch.origin = origin_;
  auto& work = batch.state<Work>();
  work.stems.clear();
  for (; const std::optional<Grid>& seed = seeds.current(); seeds.advance()) {
    if (!stems_) stems_.emplace(*seed, request_.move);
    if (stems_->fill(work.stems, stems_in_batch(*seed))) break;
    stems_.reset();
  }
  work.seeds_done = static_cast<double>(seeds.passed()) + (stems_ ? stems_->share_done() : 0);
  return true;
}

// Whatever is known by now was found by an earlier batch, so the ordered step would drop it anyway.
// To drop it here spares the conditions, which can be slow.
void SearchJob::run(Batch& batch) {
  auto& work = batch.state<Work>();
  work.finds.clear();
  work.finds.origin = origin_;
  for (const auto& [puzzle, solution] :
       completers_.local(request_.solver.isa).complete(work.stems, request_.move)) {
    add_new_record(work.finds, puzzle, solution);
  }
  work.keys.compute(work.finds, engine::Sameness::kIsomorph);
  work.selected.records = all_records(work.finds);
  {
    const std::shared_lock lock(known_mutex_);
    std::erase_if(work.selected.records,
                  [&](std::uint32_t find) { return state_.known.contains(work.keys[find]); });
  }
  selection_.narrow(work.finds, work.selected);
}

void SearchJob::run_in_order(Batch& batch) {
  const auto& work = batch.state<Work>();
  batch.first_ordinal = state_.finds;
  batch.first_line = batch.first_record = state_.finds + 1;
  const std::scoped_lock lock(known_mutex_);
  for (const std::uint32_t find : work.selected.records) {
    if (state_.finds >= request_.most_finds) break;
    if (!state_.known.add(work.keys[find])) continue;
    add_new_record(batch, work.finds.puzzles[find], work.finds.solutions[find]);
    state_.seeds.add(work.finds.puzzles[find]);
    if (++state_.finds == request_.most_finds) has_stopped_ = true;
  }
  finds_ = state_.finds;
  seeds_done_ = work.seeds_done;
}

Progress SearchJob::progress() const {
  constexpr std::uint64_t kStepsInSeed = 1000;
  return {.records = finds_,
          .bytes = static_cast<std::uint64_t>(seeds_done_ * kStepsInSeed),
          .total_bytes = state_.seeds.added() * kStepsInSeed};
}

}  // namespace bitdoku::ops
