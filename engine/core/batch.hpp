// What travels through the pipeline: records, their place in the run, and the job's results.
#pragma once

#include <cstdint>
#include <memory>

#include "core/records.hpp"
#include "core/search.hpp"
#include "core/verdict.hpp"

namespace bitdoku {

// Where a record is, in any input of the run. A value-initialised one is nowhere.
struct Place {
  const std::string* file;  // Origin::name, kept for as long as the job lives
  std::uint64_t line;       // from 1
  std::uint64_t record;     // from 1

  explicit operator bool() const { return record != 0; }
};

// Whatever a job or a source keeps with a batch. It outlives clear(), so its buffers are reused.
struct BatchState {
  virtual ~BatchState() = default;
};

struct Batch : Records {
  static constexpr std::uint32_t kNoRecord = 0xffffffff;  // behind a row about the whole input

  // ---- Number ----
  std::uint64_t first_line = 1;     // of `text` in its input, from 1
  std::uint64_t first_record = 1;   // in its input, from 1
  std::uint64_t first_ordinal = 0;  // in the whole run, from 0

  // ---- Job ---- For each record, if the job solves.
  RawVector<Status> statuses;
  RawVector<Outcome> outcomes;
  RawVector<Grid> solutions;  // meaningful for a kClassic record whose status has_solution()

  // For each record, if the run looks for repeats: the first record of its class, or nowhere.
  RawVector<Place> matches;

  // The record behind each output row. Unless a job says otherwise, each record is one row.
  bool has_own_rows = false;
  RawVector<std::uint32_t> row_records;

  std::size_t row_count() const { return has_own_rows ? row_records.size() : size(); }
  std::size_t record_of_row(std::size_t row) const { return has_own_rows ? row_records[row] : row; }

  std::uint64_t line_of(std::size_t record) const { return first_line + positions[record].line; }
  // The job's own results for this batch, made on first use.
  template <class State>
  State& state() {
    if (!state_) state_ = std::make_unique<State>();
    return static_cast<State&>(*state_);
  }
  template <class State>
  const State& state() const {
    return static_cast<const State&>(*state_);
  }

  // Forgets the records and keeps the memory.
  void clear();

 private:
  std::unique_ptr<BatchState> state_;
};

}  // namespace bitdoku
