#include "operations/run/run.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "operations/jobs/solve_job.hpp"
#include "operations/run/notes.hpp"
#include "writers/numpy_sink.hpp"

namespace bitdoku::ops {
namespace {

using StatusCounts = std::array<std::uint64_t, kStatusNames.size()>;

// What a variant is found to be without its rules. A jigsaw's givens can clash in a box.
constexpr std::array kStatusesOfVariants = {Status::kMultiple, Status::kUnsolvable,
                                            Status::kConflict};

bool has_status(const Batch& batch, std::size_t record, Status status) {
  if (status == Status::kMalformed) return batch.kinds[record] == RecordKind::kMalformed;
  return batch.statuses[record] == status;
}

// Counts records by status, and reports progress and the first few of each bad kind.
class StatusSink : public Sink {
 public:
  StatusSink(const std::vector<Status>& bad_statuses, const Context& context, const Source& source)
      : bad_statuses_(bad_statuses),
        context_(context),
        progress_{.total_bytes = source.total_bytes()} {}

  // The counting is done here, in parallel; the counts travel to write() as the formatted bytes.
  void format(const Batch& batch, Bytes& out) const override {
    StatusCounts counts{};
    auto left = static_cast<std::ptrdiff_t>(batch.statuses.size());
    for (std::size_t status = 0; status < counts.size() && left > 0; ++status) {
      const auto count = std::count(batch.statuses.begin(), batch.statuses.end(), Status(status));
      counts[status] = count;
      left -= count;
    }
    counts[static_cast<std::size_t>(Status::kMalformed)] = batch.causes.size();
    out.append({reinterpret_cast<const char*>(&counts), sizeof counts});
  }

  void write(const Batch& batch, const Bytes& formatted) override {
    StatusCounts counts;
    std::memcpy(&counts, formatted.data(), sizeof counts);
    for (const Status status : bad_statuses_) {
      if (counts[static_cast<std::size_t>(status)] > 0) report_records(batch, status);
    }
    for (std::size_t status = 0; status < counts.size(); ++status)
      counts_[status] += counts[status];
    if (!batch.statuses.empty()) doubt_heading(batch, counts);
    skipped_ += batch.skipped;
    progress_.records += batch.size();
    progress_.bytes += batch.bytes_in;
    context_.show_progress(progress_);
  }

  bool takes_rows() const override { return false; }

  void end() override {
    for (const Status status : bad_statuses_) {
      if (count(status) <= Diagnostic::kMostLocated) continue;
      context_.report({.kind = Diagnostic::Kind::kMoreBadRecords,
                       .subject = std::string(name_of(status)),
                       .count = count(status) - Diagnostic::kMostLocated});
    }
  }

  const SkipCounts& skipped() const { return skipped_; }
  bool doubts_heading() const { return doubted_ != nullptr; }
  std::uint64_t count(Status status) const { return counts_[static_cast<std::size_t>(status)]; }

 private:
  // A title may say "killer" of a difficulty. Puzzles that are unique as they stand show that.
  void doubt_heading(const Batch& batch, const StatusCounts& counts) {
    const auto has = [&](Status status) { return counts[static_cast<std::size_t>(status)] > 0; };
    if (!batch.origin || batch.origin->unapplied_rules.empty() || doubted_ == batch.origin) return;
    if (!std::ranges::any_of(kStatusesOfVariants, has)) return;
    doubted_ = batch.origin;
    context_.report({.kind = Diagnostic::Kind::kUnappliedHeading,
                     .file = doubted_->name,
                     .detail = doubted_->unapplied_rules});
  }

  void report_records(const Batch& batch, Status status) const {
    std::uint64_t shown = count(status);
    for (std::size_t record = 0; record < batch.size() && shown < Diagnostic::kMostLocated;
         ++record) {
      if (!has_status(batch, record, status)) continue;
      context_.report({.kind = Diagnostic::Kind::kBadRecord,
                       .file = batch.origin->name,
                       .line = batch.line_of(record),
                       .subject = std::string(name_of(status)),
                       .detail = describe_problem(batch, record)});
      ++shown;
    }
  }

  const std::vector<Status>& bad_statuses_;
  const Context& context_;
  Progress progress_;
  StatusCounts counts_{};
  SkipCounts skipped_;
  std::shared_ptr<const Origin> doubted_;  // the latest
};

}  // namespace

Run::Run(const Request& request, const Context& context)
    : request_(request), context_{context.storage}, pipeline_(request.pipeline) {
  request.check();
  // The read stage has notes too, and runs beside the write stage.
  const auto in_turn = [this](const auto& call) {
    return [this, &call](const auto& argument) {
      const std::scoped_lock lock(context_mutex_);
      call(argument);
    };
  };
  context_.report = in_turn(context.report);
  context_.show_progress = in_turn(context.show_progress);
}

void Run::prefer_batches_of(std::size_t records) {
  if (request_.pipeline.batch_records == 0) pipeline_.batch_records = records;
}

void Run::add_table(const Table& table, const std::string& path) {
  add_sink(context_.storage.open_table(table, request_, path));
  if (dynamic_cast<FileStorage*>(&context_.storage) == nullptr) return;
  note_misleading_name(request_, path, context_);
  if (auto counter = note_rules_left_out(table, request_, path, context_)) {
    add_sink(std::move(counter));
  }
}

void Run::add_copies(const std::string& path, io::CopySink::Filter wants) {
  if (io::is_numpy_name(path)) {
    read_.reads_stored = true;
    return add_sink(std::make_unique<io::NumpySink>(std::move(wants), path,
                                                    context_.storage.open_copies(path)));
  }
  const bool has_header = request_.read.shard.value_or(io::Shard{}).index == 1;
  add_sink(std::make_unique<io::CopySink>(context_.storage.open_copies(path), has_header,
                                          std::move(wants)));
}

std::unique_ptr<Source> Run::open_inputs(bool reads_stored, bool keeps_fields) const {
  io::ReadOptions options = read_;
  options.reads_stored = options.reads_stored || reads_stored;
  options.keeps_fields = options.keeps_fields || keeps_fields;
  options.on_skipped_member = [this](const std::string& name, std::string_view reason) {
    if (++skipped_members_ > Diagnostic::kMostLocated) return;
    context_.report(
        {.kind = Diagnostic::Kind::kSkippedMember, .file = name, .detail = std::string(reason)});
  };
  return context_.storage.open_inputs(request_.inputs(), options);
}

Summary Run::execute(Source& source, Job& job) {
  StatusSink counter(bad_statuses, context_, source);
  std::vector<Sink*> sinks = std::exchange(sinks_, {});
  sinks.insert(sinks.begin(), &counter);

  Summary summary{.totals = run_pipeline(source, job, sinks, pipeline_),
                  .isa = request_.solver.isa};
  for (std::size_t status = 0; status < kStatusNames.size(); ++status) {
    summary.statuses.add_if_any(kStatusNames[status], counter.count(Status(status)));
  }
  for (const Status status : {Status::kMalformed, Status::kConflict, Status::kUnsolvable,
                              Status::kMultiple, Status::kUndecided}) {
    summary.findings.add_if_any(name_of(status), counter.count(status));
  }
  for (std::size_t kind = 0; kind < kSkipNames.size(); ++kind) {
    const std::uint64_t count = counter.skipped().by_kind[kind];
    if (count > 0) summary.groups["skipped"].add(kSkipNames[kind], count);
  }
  const std::uint64_t members = std::exchange(skipped_members_, 0);
  if (members > 0) summary.groups["skipped"].add("member", members);
  if (members > Diagnostic::kMostLocated) {
    context_.report({.kind = Diagnostic::Kind::kMoreSkippedMembers,
                     .count = members - Diagnostic::kMostLocated});
  }
  summary.found_fault =
      counter.doubts_heading() ||
      std::ranges::any_of(bad_statuses, [&](Status status) { return counter.count(status) > 0; });
  return summary;
}

}  // namespace bitdoku::ops
