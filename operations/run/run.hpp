#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "operations/run/context.hpp"
#include "writers/columns.hpp"
#include "writers/copy_sink.hpp"
#include "writers/table.hpp"

namespace bitdoku::ops {

// Every operation describes its rows in these terms.
using io::Column;
using io::ColumnType;
using io::make_column;
using io::make_row_column;
using io::puzzle_column;
using io::Row;
using io::solution_column;
using io::status_column;
using io::Table;
using io::Value;

// What every operation does around its job: inputs, outputs, diagnostics, progress and counts.
//
//   Run run(request, context);
//   run.add_table(table);
//   return run.execute(job);
class Run {
 public:
  // Throws Error as Request::check().
  Run(const Request& request, const Context& context);

  const Request& request() const { return request_; }
  const Context& context() const { return context_; }

  // The statuses that get a diagnostic, and are a fault.
  std::vector<Status> bad_statuses = {Status::kMalformed, Status::kConflict, Status::kUnsolvable,
                                      Status::kUndecided};

  // The batch size, unless the request states one.
  void prefer_batches_of(std::size_t records);

  // These serve the next execute() only.
  void add_table(const Table& table) { add_table(table, request_.output_path); }
  void add_table(const Table& table, const std::string& path);
  void add_copies(const std::string& path, io::CopySink::Filter wants);
  void add_sink(Sink& sink) { sinks_.push_back(&sink); }
  void add_sink(std::unique_ptr<Sink> sink) {
    add_sink(*owned_sinks_.emplace_back(std::move(sink)));
  }

  // The request's, and whatever else the outputs so far need.
  const io::ReadOptions& read_options() const { return read_; }

  // The request's inputs. `reads_stored` asks for stored solutions and stated clue counts too, and
  // `keeps_fields` for all other fields.
  std::unique_ptr<Source> open_inputs(bool reads_stored = false, bool keeps_fields = false) const;

  Summary execute(Job& job) { return execute(*open_inputs(), job); }
  Summary execute(Source& source, Job& job);

 private:
  const Request& request_;
  Context context_;  // the caller's, with its calls made one at a time
  std::mutex context_mutex_;
  mutable std::uint64_t skipped_members_ = 0;
  PipelineOptions pipeline_;
  io::ReadOptions read_ = request_.read;
  std::vector<Sink*> sinks_;
  std::vector<std::unique_ptr<Sink>> owned_sinks_;
};

}  // namespace bitdoku::ops
