#include "operations/filter.hpp"

#include <algorithm>
#include <atomic>

#include "core/error.hpp"
#include "operations/selection/record_sinks.hpp"
#include "operations/selection/selection.hpp"
#include "operations/selection/sorted_records.hpp"

namespace bitdoku::ops {
namespace {

class SelectingJob : public Job {
 public:
  explicit SelectingJob(Selection& selection) : selection_(selection) {}

  void run(Batch& batch) override {
    auto& selected = batch.state<Selected>();
    selected.records = all_records(batch);
    selection_.narrow(batch, selected);
    kept_ += selected.records.size();
  }

  std::uint64_t kept() const { return kept_; }

 private:
  Selection& selection_;
  std::atomic<std::uint64_t> kept_ = 0;
};

class NoJob : public Job {
 public:
  void run(Batch& /*batch*/) override {}
};

bool is_selected(const Batch& batch, std::size_t record) {
  return std::ranges::binary_search(batch.state<Selected>().records, record);
}

void check(const FilterRequest& request) {
  if (request.is_reversed && request.sort_column.empty()) throw Error("--reverse needs --sort");
  if (request.read.shard && !request.sort_column.empty()) {
    throw Error("sorted shards could not be joined: filter the shards, and sort what they give");
  }
  require_one_standard_input({request.inputs(), request.in_files, request.not_in_files});
}

// The two sets and the sorter, if they are used, get equal shares.
SpillOptions share_of_memory(const FilterRequest& request) {
  const std::array is_used = {!request.in_files.empty(), !request.not_in_files.empty(),
                              !request.sort_column.empty()};
  SpillOptions share = request.corpus.spill;
  share.memory_bytes /= std::max<std::size_t>(std::ranges::count(is_used, true), 1);
  return share;
}

}  // namespace

Summary filter(const FilterRequest& request, const Context& context) {
  check(request);
  const bool sorts = !request.sort_column.empty();
  Selection selection(request, request.conditions, request.sort_column);
  Request reading = request;
  reading.read.keeps_fields = reading.read.keeps_fields || selection.needs_fields();
  Run first_run(reading, context);
  const std::unique_ptr<Source> inputs = first_run.open_inputs();

  const SpillOptions spill = share_of_memory(request);
  const Context silent = {context.storage};
  Run sorted_run(request, silent);
  SortedRecords sorted(spill, request.is_reversed, !converts_records(request));
  if (sorts) {
    first_run.add_sink(sorted);
    add_records(
        sorted_run, [](const Batch&, std::size_t) { return true; }, SortedRecords::place_of);
  } else {
    add_records(first_run, is_selected);
  }

  const engine::Sameness sameness = request.corpus.sameness;
  ClassSet inside(spill);
  ClassSet outside(spill);
  bool found_fault = read_classes(request.in_files, sameness, request, context, inside);
  found_fault |= read_classes(request.not_in_files, sameness, request, context, outside);
  Classifier classifier(sameness, request.solver, request.timeout_seconds);
  selection.require_class(classifier, request.in_files.empty() ? nullptr : &inside,
                          request.not_in_files.empty() ? nullptr : &outside);

  SelectingJob job(selection);
  Summary summary = first_run.execute(*inputs, job);
  selection.conclude(context);
  report_limits(classifier, context);
  if (sorts) {
    NoJob nothing;
    summary.totals.seconds += sorted_run.execute(sorted, nothing).totals.seconds;
  }
  summary.found_fault = summary.found_fault || found_fault;
  summary.figures.add("kept_records", job.kept());
  return summary;
}

}  // namespace bitdoku::ops
