// What travels through the pipeline: records, their place in the run, and the job's results.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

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

// Where a batch stands.
struct Numbering {
  std::uint64_t first_line = 1;     // of its text in its input, from 1
  std::uint64_t first_record = 1;   // in its input, from 1
  std::uint64_t first_ordinal = 0;  // in the whole run, from 0
};

// What a job says in terms that every sink knows.
struct Answers {
  // For each record, if the job solves.
  RawVector<Status> statuses;
  RawVector<Outcome> outcomes;
  RawVector<Grid> solutions;  // meaningful for a kClassic record whose status has_solution()

  // The record behind each output row. Unless a job says otherwise, each record is one row.
  bool has_own_rows = false;
  RawVector<std::uint32_t> row_records;
};

struct Batch : Records, Numbering, Answers {
  static constexpr std::size_t kFieldBytesInPage = std::size_t{4} << 20;  // of rows made at once
  static constexpr std::uint32_t kNoRecord = 0xffffffff;  // behind a row about the whole input

  std::size_t row_count() const { return has_own_rows ? row_records.size() : size(); }
  std::size_t record_of_row(std::size_t row) const { return has_own_rows ? row_records[row] : row; }
  std::uint64_t line_of(std::size_t record) const { return first_line + positions[record].line; }

  // A job's own results. A batch holds one State of each type, made on first use, which outlives
  // clear() so that its buffers are reused.
  template <class State>
  State& state() {
    if (find_state(&type_tag<State>) == nullptr) {
      states_.emplace_back(&type_tag<State>, std::make_shared<State>());
    }
    return *static_cast<State*>(find_state(&type_tag<State>));
  }
  template <class State>
  const State& state() const {
    return *static_cast<const State*>(find_state(&type_tag<State>));
  }

  // Forgets the records and keeps the memory.
  void clear();  // NOLINT(bugprone-derived-method-shadowing-base-method): it calls that one

 private:
  // Only its address matters, which differs for each type.
  template <class State>
  static inline char type_tag = 0;

  void* find_state(const char* tag) const {
    for (const auto& [own_tag, state] : states_) {
      if (own_tag == tag) return state.get();
    }
    return nullptr;
  }

  std::vector<std::pair<const char*, std::shared_ptr<void>>> states_;
};

}  // namespace bitdoku
