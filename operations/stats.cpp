#include "operations/stats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <string_view>

#include "canonical/class_keys.hpp"
#include "operations/columns/labeller.hpp"
#include "operations/run/run.hpp"
#include "writers/escape.hpp"

namespace bitdoku::ops {
namespace {

using Hashes = std::vector<std::uint64_t>;
using LabelCounts = std::map<std::string, std::uint64_t>;

const std::vector<std::string> kUsualColumns = {"status", "size", "clues", "technique", "symmetry"};

// Counts the different values among 64-bit hashes, in memory that grows only with that count.
class DistinctCounter {
 public:
  void add(const Hashes& hashes) {
    const std::scoped_lock lock(mutex_);
    added_ += hashes.size();
    hashes_.insert(hashes_.end(), hashes.begin(), hashes.end());
    if (hashes_.size() > 2 * sorted_) compact();
  }

  // After the run.
  std::uint64_t distinct() {
    compact();
    return hashes_.size();
  }
  std::uint64_t repeats() { return added_ - distinct(); }

 private:
  void compact() {
    const auto middle = hashes_.begin() + static_cast<std::ptrdiff_t>(sorted_);
    std::sort(middle, hashes_.end());
    std::inplace_merge(hashes_.begin(), middle, hashes_.end());
    hashes_.erase(std::unique(hashes_.begin(), hashes_.end()), hashes_.end());
    sorted_ = hashes_.size();
  }

  std::mutex mutex_;
  Hashes hashes_;
  std::size_t sorted_ = 0;
  std::uint64_t added_ = 0;
};

// Of the records that are in a class; by solution, of those that have exactly one.
Hashes class_hashes(Batch& batch, engine::Sameness sameness) {
  auto& keys = batch.state<engine::ClassKeys>();
  keys.compute(batch, sameness);
  Hashes hashes;
  for (std::size_t record = 0; record < batch.size(); ++record) {
    const bool counts = sameness == engine::Sameness::kSolution
                            ? batch.statuses[record] == Status::kUnique
                            : batch.kinds[record] != RecordKind::kMalformed;
    if (counts) hashes.push_back(keys[record].hash);
  }
  return hashes;
}

Hashes solution_hashes(const Batch& batch) {
  std::vector<Value> solutions(batch.size());
  solution_column().fill(batch, 0, solutions);
  Hashes hashes;
  for (std::size_t record = 0; record < batch.size(); ++record) {
    if (batch.statuses[record] != Status::kUnique) continue;
    const auto cells = solutions[record].as_cells();
    const std::string_view bytes(reinterpret_cast<const char*>(cells.data()), cells.size());
    hashes.push_back(std::hash<std::string_view>()(bytes));
  }
  return hashes;
}

class StatsJob : public Job {
 public:
  explicit StatsJob(const StatsRequest& request)
      : names_(kUsualColumns),
        usual_(kUsualColumns, request, /*takes_fields=*/false),
        asked_for_(request.count_by, request),
        counts_(kUsualColumns.size() + request.count_by.size()) {
    names_.insert(names_.end(), request.count_by.begin(), request.count_by.end());
  }

  // The usual columns come last, as they leave the statuses and solutions in the batch.
  void run(Batch& batch) override {
    if (batch.size() == 0) return;
    count(asked_for_.label(batch), kUsualColumns.size());
    count(usual_.label(batch), 0);
    puzzles_.add(class_hashes(batch, engine::Sameness::kExact));
    puzzle_classes_.add(class_hashes(batch, engine::Sameness::kIsomorph));
    solutions_.add(solution_hashes(batch));
    solution_classes_.add(class_hashes(batch, engine::Sameness::kSolution));
  }

  DatasetCard card(Summary summary) {
    DatasetCard card{std::move(summary)};
    card.figures.add("exact_duplicates", puzzles_.repeats());
    card.figures.add("isomorphic_duplicates", puzzle_classes_.repeats());
    card.figures.add("distinct_solutions", solutions_.distinct());
    card.figures.add("essentially_different_solutions", solution_classes_.distinct());
    for (std::size_t index = 0; index < names_.size(); ++index) {
      Histogram histogram{names_[index], {counts_[index].begin(), counts_[index].end()}};
      std::ranges::sort(histogram.counts, LabelOrder(),
                        &std::pair<std::string, std::uint64_t>::first);
      // A file's own "clues" must not pass for ours.
      if (index >= kUsualColumns.size() && std::ranges::count(kUsualColumns, names_[index]) > 0) {
        histogram.name.insert(0, "input_");
      }
      card.histograms.push_back(std::move(histogram));
    }
    return card;
  }

 private:
  void count(const std::vector<Labeller::Labels>& columns, std::size_t index) {
    for (const Labeller::Labels& labels : columns) {
      LabelCounts own;
      for (const std::string& label : labels) ++own[label];
      const std::scoped_lock lock(mutex_);
      for (const auto& [label, number] : own) counts_[index][label] += number;
      check_group_count(names_[index], counts_[index].size());
      ++index;
    }
  }

  std::vector<std::string> names_;
  Labeller usual_;
  Labeller asked_for_;
  std::mutex mutex_;
  std::vector<LabelCounts> counts_;  // for each name
  DistinctCounter puzzles_;
  DistinctCounter puzzle_classes_;
  DistinctCounter solutions_;
  DistinctCounter solution_classes_;
};

std::string json_string(std::string_view text) {
  Bytes json;
  io::append_json_string(json, text);
  return std::string(json.view());
}

}  // namespace

DatasetCard stats(const StatsRequest& request, const Context& context) {
  Run run(request, context);
  io::ReadOptions read = request.read;
  read.keeps_fields = !request.count_by.empty();
  StatsJob job(request);
  Summary summary = run.execute(*context.storage.open_inputs(request.inputs(), read), job);
  summary.found_fault = false;
  return job.card(std::move(summary));
}

std::string to_json(const DatasetCard& card) {
  std::string json = fmt::format("{{\n  \"records\": {}", card.totals.records);
  for (const auto& [name, count] : card.figures)
    json += fmt::format(",\n  \"{}\": {}", name, count);
  for (const Histogram& histogram : card.histograms) {
    std::string members;
    for (const auto& [label, count] : histogram.counts) {
      members += fmt::format("{}{}: {}", members.empty() ? "" : ", ", json_string(label), count);
    }
    const bool is_taken = json.find("\n  " + json_string(histogram.name)) != std::string::npos;
    json += fmt::format(",\n  {}: {{{}}}", json_string((is_taken ? "input_" : "") + histogram.name),
                        members);
  }
  return json + "\n}\n";
}

}  // namespace bitdoku::ops
