#include "jobs/split_job.hpp"

#include <algorithm>
#include <numeric>

#include "core/random.hpp"
#include "shim.hpp"

namespace bitdoku::ops {
namespace {

constexpr std::uint64_t kDraws = std::uint64_t{1} << 52;

struct SplitState : BatchState {
  ClassKeys keys;
  RawVector<std::uint32_t> parts;
};

}  // namespace

SplitJob::SplitJob(Classifier& classifier, std::span<const double> ratios, std::uint64_t seed)
    : classifier_(classifier), seed_(seed), part_sizes_(ratios.size()) {
  const double total = std::accumulate(ratios.begin(), ratios.end(), 0.0);
  double before = 0;
  for (const double ratio : ratios.first(ratios.size() - 1)) {
    before += ratio;
    boundaries_.push_back(static_cast<std::uint64_t>(before / total * kDraws));
  }
}

void SplitJob::run(Batch& batch) {
  auto& state = batch.state<SplitState>();
  classifier_.classify(batch, state.keys);
  state.parts.resize(batch.size());
  for (std::size_t record = 0; record < batch.size(); ++record) {
    state.parts[record] = draw_part(state.keys[record]);
  }
  const std::scoped_lock lock(mutex_);
  for (const std::uint32_t part : state.parts) ++part_sizes_[part];
}

std::size_t SplitJob::part_of(const Batch& batch, std::size_t record) {
  return batch.state<SplitState>().parts[record];
}

std::size_t SplitJob::draw_part(const ClassKey& key) const {
  if (key.bytes.empty()) return 0;
  const std::uint64_t draw = Random(seed_, lasting_hash(key.bytes)).below(kDraws);
  return std::upper_bound(boundaries_.begin(), boundaries_.end(), draw) - boundaries_.begin();
}

}  // namespace bitdoku::ops
