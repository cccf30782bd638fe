#include "run.hpp"

#include <unistd.h>

#include "commands/command.hpp"
#include "core/error.hpp"
#include "progress.hpp"
#include "shim.hpp"
#include "writers/table_sink.hpp"

namespace bitdoku::cli {

Run::Run(const CommonOptions& options) : options_(options), outputs_(options.inputs()) {
  report.isa = options.solver.isa;
  // Opened first, so that a path that cannot be written fails before the work and not after it.
  if (!options.report_path.empty()) report_output_ = &open_file(options.report_path);
}

Output& Run::open(const std::string& path) {
  if (format_extension(path) == ".parquet")
    throw Error(path + ": this output is text, not Parquet");
  return open_file(path);
}

Output& Run::open_file(const std::string& path) {
  uses_standard_output_ = uses_standard_output_ || path.empty() || path == "-";
  return outputs_.open(path);
}

void Run::add_table(const Table& table, const std::string& path) {
  const WriteOptions write = options_.table_options(path);
  Output& file = open_file(path);
  add_sink(!options_.format && host_.is_columnar(path)
               ? host_.open_table(table, write, path, file)
               : std::make_unique<TableSink>(table, write, file));
}

void Run::add_copies(const std::string& path, CopySink::Filter wants) {
  const bool has_header = options_.read.shard.value_or(Shard{}).index == 1;
  Output* output = &open_file(path);
  if (host_.is_columnar(path)) {
    output = columnar_copies_.emplace_back(host_.open_copies(path, *output)).get();
  }
  add_sink(std::make_unique<CopySink>(*output, has_header, std::move(wants)));
}

// A bar would garble rows that go to the same screen.
bool Run::shows_progress() const {
  const auto is_terminal = [](int stream) { return isatty(stream) != 0; };
  return !options_.is_quiet && is_terminal(STDERR_FILENO) &&
         !(uses_standard_output_ && is_terminal(STDOUT_FILENO));
}

void Run::execute(Job& job) { execute(*host_.open_inputs(options_.inputs(), options_.read), job); }

void Run::execute(Source& source, Job& job) {
  std::vector<Status> announced = bad_statuses;
  if (options_.is_quiet) {  // these two are verdicts, not errors in the input
    std::erase(announced, Status::kUnsolvable);
    std::erase(announced, Status::kUndecided);
  }
  Tally tally(announced, host_);
  ProgressBar bar(source.total_bytes());

  std::vector<Sink*> sinks = std::exchange(sinks_, {});
  sinks.insert(sinks.begin(), &tally);
  if (shows_progress()) sinks.push_back(&bar);
  report.totals = run_pipeline(source, job, sinks, options_.pipeline);

  report.statuses = tally.counts();
  report.findings.clear();
  for (const Status status : {Status::kMalformed, Status::kConflict, Status::kUnsolvable,
                              Status::kMultiple, Status::kUndecided}) {
    report.findings.emplace_back(name_of(status), tally.count(status));
  }
  for (const Status status : bad_statuses) has_bad_record_ |= tally.count(status) > 0;
}

int Run::finish(bool found_fault) {
  if (report_output_ != nullptr) report_output_->write(report.json());
  for (const auto& copies : columnar_copies_) copies->complete();
  outputs_.publish();
  if (!options_.is_quiet) tell_user(report.summary());
  if (!options_.is_quiet && !report.details.empty()) tell_user(report.details);
  if (options_.shows_stats) tell_user(report.stage_table());
  return found_fault || has_bad_record_ ? kExitBadRecords : kExitSuccess;
}

}  // namespace bitdoku::cli
