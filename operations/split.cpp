#include "operations/split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

#include "core/error.hpp"
#include "core/random.hpp"
#include "operations/columns/labeller.hpp"
#include "operations/corpus/dealing.hpp"
#include "operations/corpus/held_batches.hpp"
#include "operations/corpus/matches.hpp"
#include "operations/run/words.hpp"

namespace bitdoku::ops {
namespace {

constexpr std::size_t kMostParts = 100;
constexpr double kLargestRatio = 1e18;
constexpr std::uint64_t kDraws = std::uint64_t{1} << 52;

struct Parts {
  engine::ClassKeys keys;
  RawVector<std::uint32_t> of_record;  // from 0; a record that is left over is in one too many
  Labeller::Labels strata;
  Numbering numbering;  // of a held batch, which the last pass numbers anew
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

// Those of the request's parts, and last the number of records that are left over.
std::vector<std::uint64_t> sizes_for(const SplitRequest& request, std::uint64_t records) {
  std::vector<std::uint64_t> sizes;
  if (request.sizes.empty()) sizes = apportion(records, request.ratios);
  std::uint64_t left = request.sizes.empty() ? 0 : records;
  for (const PartSize& size : request.sizes) {
    sizes.push_back(size.value_or(0));
    if (sizes.back() > left) {
      throw Error(fmt::format("the sizes add up to more than the {} records", records));
    }
    left -= sizes.back();
  }
  const auto rest = std::ranges::find(request.sizes, PartSize());
  if (rest != request.sizes.end()) sizes[rest - request.sizes.begin()] = std::exchange(left, 0);
  sizes.push_back(left);
  return sizes;
}

// For sizes and strata, which depend on the whole input. Its batches go to disk and continue empty,
// and come again once the classes have been dealt. So this is the source of its own run, too.
class DealingJob : public Job, public Source {
 public:
  DealingJob(const SplitRequest& request, Classifier& classifier, const Run& run)
      : request_(request), classifier_(classifier) {
    io::ReadOptions read = run.read_options();
    if (read.shard) throw Error("--sizes and --stratify need the whole input, and not a --shard");
    if (!request.stratify.empty()) labeller_.emplace(std::vector{request.stratify}, request);
    read.keeps_fields = labeller_.has_value();
    inputs_ = run.context().storage.open_inputs(request.inputs(), read);
  }

  bool read(Batch& batch, std::size_t records) override {
    return is_dealt_ ? held_.pop(batch, batch.state<Parts>().numbering)
                     : inputs_->read(batch, records);
  }
  void parse(Batch& batch) const override {
    if (!is_dealt_) inputs_->parse(batch);
  }
  std::optional<std::uint64_t> total_bytes() const override { return inputs_->total_bytes(); }

  void run(Batch& batch) override {
    auto& parts = batch.state<Parts>();
    if (is_dealt_) {
      static_cast<Numbering&>(batch) = parts.numbering;
      const auto own = std::span(parts_).subspan(batch.first_ordinal, batch.size());
      parts.of_record.assign(own.begin(), own.end());
      return;
    }
    if (labeller_) parts.strata = std::move(labeller_->label(batch).front());
    classifier_.classify(batch, parts.keys);
  }

  bool has_ordered_step() const override { return true; }
  void run_in_order(Batch& batch) override {
    if (is_dealt_) return;
    const auto& parts = batch.state<Parts>();
    for (std::size_t record = 0; record < batch.size(); ++record) {
      const std::string_view key = parts.keys[record].bytes;  // a malformed record stands alone
      const std::uint64_t stream = key.empty() ? records_.size() : engine::lasting_hash(key);
      const std::size_t stratum =
          labeller_ ? strata_.try_emplace(parts.strata[record], strata_.size()).first->second : 0;
      records_.push_back({Random(request_.seed, stream).next(), records_.size(), stratum});
    }
    check_group_count(request_.stratify, strata_.size());
    held_.push_and_empty(batch);
  }

  bool begin_last_pass() override {
    if (is_dealt_) return false;
    const std::vector<std::uint64_t> sizes = sizes_for(request_, records_.size());
    parts_ = deal(std::move(records_), sizes);
    part_sizes_.resize(sizes.size());
    for (const std::uint8_t part : parts_) ++part_sizes_[part];
    if (!request_.sizes.empty() && part_sizes_ != sizes) {
      throw Error(fmt::format(
          "no way was found to make these sizes of whole classes, and the nearest was {}: remove "
          "the repeats with dedupe first, or give ratios",
          fmt::join(std::span(part_sizes_).first(request_.parts()), ",")));
    }
    part_sizes_.pop_back();
    held_.start_reading();
    is_dealt_ = true;
    return true;
  }

  const std::vector<std::uint64_t>& part_sizes() const { return part_sizes_; }  // after the run

 private:
  const SplitRequest& request_;
  Classifier& classifier_;
  std::optional<Labeller> labeller_;
  std::unique_ptr<Source> inputs_;
  HeldBatches held_{""};
  std::map<std::string, std::size_t> strata_;
  std::vector<DealtRecord> records_;
  bool is_dealt_ = false;
  std::vector<std::uint8_t> parts_;  // by ordinal
  std::vector<std::uint64_t> part_sizes_;
};

Table part_table(std::size_t parts) {
  const Column part = make_column("part", ColumnType::kInteger, [parts](const Row& row) {
    const std::uint32_t own = row.batch.state<Parts>().of_record[row.record];
    return own < parts ? Value::integer(own + 1) : Value();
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

std::vector<PartSize> parse_sizes(std::string_view text) {
  std::vector<PartSize> sizes;
  for (const std::string& word : split_list(text)) {
    sizes.push_back(word == "rest" ? PartSize() : parse_integer(word, 1, kNoLimit));
  }
  if (sizes.size() > kMostParts || std::ranges::count(sizes, PartSize()) > 1) {
    throw Error(fmt::format("give up to {} sizes, of which one may be \"rest\"", kMostParts));
  }
  return sizes;
}

Summary split(const SplitRequest& request, const Context& context) {
  check_ratios(request.ratios);
  Run run(request, context);
  if (request.part_paths.empty()) run.add_table(part_table(request.parts()));
  for (std::size_t part = 0; part < request.part_paths.size(); ++part) {
    run.add_copies(request.part_paths[part], [part](const Batch& batch, std::size_t record) {
      return batch.state<Parts>().of_record[record] == part;
    });
  }

  Classifier classifier(request.sameness, request.solver, request.timeout_seconds);
  Summary summary;
  if (request.sizes.empty() && request.stratify.empty()) {
    SplitJob job(classifier, request.ratios, request.seed);
    summary = run.execute(job);
    summary.part_sizes = job.part_sizes();
  } else {
    DealingJob job(request, classifier, run);
    summary = run.execute(job, job);
    summary.part_sizes = job.part_sizes();
  }
  report_limits(classifier, context);
  return summary;
}

}  // namespace bitdoku::ops
