#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bytes/output_set.hpp"
#include "host.hpp"
#include "options.hpp"
#include "report.hpp"
#include "shim.hpp"
#include "writers/copy_sink.hpp"
#include "writers/table.hpp"

namespace bitdoku::cli {

// What every command does around its job: inputs, outputs, messages, progress, summary, exit code.
//
//   Run run(options);
//   run.add_table(table);
//   run.execute(job);
//   return run.finish();
class Run {
 public:
  explicit Run(const CommonOptions& options);

  // The statuses that get a message and make the exit code 1.
  std::vector<Status> bad_statuses = {Status::kMalformed, Status::kConflict, Status::kUnsolvable,
                                      Status::kUndecided};

  // Filled by execute(); a command may add to it before finish().
  Report report;

  // An output of text that finish() publishes.
  Output& open(const std::string& path);

  // These serve the next execute() only.
  void add_table(const Table& table) { add_table(table, options_.output_path); }
  void add_table(const Table& table, const std::string& path);
  void add_copies(const std::string& path, CopySink::Filter wants);
  void add_sink(Sink& sink) { sinks_.push_back(&sink); }
  void add_sink(std::unique_ptr<Sink> sink) {
    add_sink(*owned_sinks_.emplace_back(std::move(sink)));
  }

  // A command that makes several passes calls these again; the report is of the last.
  void execute(Job& job);  // on the inputs that the options name
  void execute(Source& source, Job& job);

  // Publishes the outputs, tells the user, and gives the exit code.
  int finish(bool found_fault = false);

 private:
  Output& open_file(const std::string& path);
  bool shows_progress() const;

  Host& host_ = Host::current();
  const CommonOptions& options_;
  OutputSet outputs_;
  std::vector<std::unique_ptr<Output>> columnar_copies_;
  Output* report_output_ = nullptr;
  std::vector<Sink*> sinks_;
  std::vector<std::unique_ptr<Sink>> owned_sinks_;
  bool uses_standard_output_ = false;
  bool has_bad_record_ = false;
};

}  // namespace bitdoku::cli
