#include "operations/split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <numeric>

#include "core/error.hpp"
#include "core/random.hpp"
#include "operations/corpus/matches.hpp"

namespace bitdoku::ops {
namespace {

constexpr std::size_t kMostParts = 100;
constexpr double kLargestRatio = 1e18;
constexpr std::uint64_t kDraws = std::uint64_t{1} << 52;

struct Parts {
  engine::ClassKeys keys;
  RawVector<std::uint32_t> of_record;  // from 0
};

// Draws a part for each class, from its key and the seed alone. So a class cannot straddle parts,
// nothing has to be remembered, and a record keeps its part when the corpus grows or is reordered.
// Malformed records, which have no class, go to the first part.
class SplitJob : public Job {
 public:
  SplitJob(Classifier& classifier, std::span<const double> ratios, std::uint64_t seed)
      : classifier_(classifier), seed_(seed), part_sizes_(ratios.size()) {
    const double total = std::accumulate(ratios.begin(), ratios.end(), 0.0);
    double before = 0;
    for (const double ratio : ratios.first(ratios.size() - 1)) {
      before += ratio;
      boundaries_.push_back(static_cast<std::uint64_t>(before / total * kDraws));
    }
  }

  void run(Batch& batch) override {
    auto& parts = batch.state<Parts>();
    classifier_.classify(batch, parts.keys);
    parts.of_record.resize(batch.size());
    for (std::size_t record = 0; record < batch.size(); ++record) {
      parts.of_record[record] = draw_part(parts.keys[record]);
    }
    const std::scoped_lock lock(mutex_);
    for (const std::uint32_t part : parts.of_record) ++part_sizes_[part];
  }

  const std::vector<std::uint64_t>& part_sizes() const { return part_sizes_; }  // after the run

 private:
  std::size_t draw_part(const engine::ClassKey& key) const {
    if (key.bytes.empty()) return 0;
    const std::uint64_t draw = Random(seed_, engine::lasting_hash(key.bytes)).below(kDraws);
    return std::upper_bound(boundaries_.begin(), boundaries_.end(), draw) - boundaries_.begin();
  }

  Classifier& classifier_;
  std::uint64_t seed_;
  std::vector<std::uint64_t> boundaries_;  // the lowest draw of each part but the first
  std::mutex mutex_;
  std::vector<std::uint64_t> part_sizes_;
};

Table part_table() {
  const Column part = make_column("part", ColumnType::kInteger, [](const Row& row) {
    return Value::integer(row.batch.state<Parts>().of_record[row.record] + 1);
  });
  return {.columns = {puzzle_column(), part},
          .default_columns = {"file", "line", "record", "part"},
          .answer = part};
}

}  // namespace

void check_ratios(const std::vector<double>& ratios) {
  for (const double ratio : ratios) {
    if (ratio > kLargestRatio) throw Error(fmt::format("{} is too large", ratio));
    if (!(ratio > 0)) throw Error(fmt::format("{} is not a number above 0", ratio));
  }
  if (ratios.size() < 2 || ratios.size() > kMostParts) {
    throw Error(fmt::format("give 2 to {} numbers, like 90,10", kMostParts));
  }
}

Summary split(const SplitRequest& request, const Context& context) {
  check_ratios(request.ratios);
  Run run(request, context);
  if (request.part_paths.empty()) run.add_table(part_table());
  for (std::size_t part = 0; part < request.part_paths.size(); ++part) {
    run.add_copies(request.part_paths[part], [part](const Batch& batch, std::size_t record) {
      return batch.state<Parts>().of_record[record] == part;
    });
  }

  Classifier classifier(request.sameness, request.solver, request.timeout_seconds);
  SplitJob job(classifier, request.ratios, request.seed);
  Summary summary = run.execute(job);
  summary.part_sizes = job.part_sizes();
  report_limits(classifier, context);
  return summary;
}

}  // namespace bitdoku::ops
