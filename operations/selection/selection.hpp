// Decides which records pass. The tests run from the cheapest to the slowest, each on only the
// records that those before it have left.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "operations/corpus/class_set.hpp"
#include "operations/jobs/analyze_job.hpp"
#include "operations/selection/condition.hpp"
#include "operations/selection/excerpt.hpp"

namespace bitdoku::ops {

struct Selected {
  RecordList records;
  std::vector<Datum> sort_values;  // by record, if there is a sort column
  Batch excerpt;                   // kept for its memory
};

class Selection {
 public:
  // A name that is no column of `analyze` is a field of the input. Throws Error for a condition
  // that makes no sense.
  Selection(const Request& request, const std::vector<std::string>& conditions,
            const std::string& sort_column = "");

  // The classes must outlive the selection.
  void require_class(Classifier& classifier, const ClassSet* inside, const ClassSet* outside);

  bool needs_fields() const { return !fields_.empty(); }

  // Parallel. Throws Error if the batch's input cannot have a field that is asked for.
  void narrow(const Batch& batch, Selected& selected);

  // At the end: throws Error if no record had a field that was asked for, and reports what may
  // have surprised.
  void conclude(const Context& context) const;

  // Throws Error, as for an input without fields, if any is asked for.
  void refuse_fields() const;

 private:
  struct Test {
    Column column;
    std::optional<Condition> condition;  // none: the values are for sorting
  };

  // Tests that share their work.
  struct Stage {
    std::vector<Test> tests;
    std::unique_ptr<AnalyzeJob> job;
  };

  struct AskedField {
    std::atomic<bool> was_met = false;
  };

  Column column_named(const std::string& name);
  int cost_of(const std::string& name) const;
  void check_fields(const Batch& batch);
  [[noreturn]] void refuse_column(const std::string& name, const Origin* origin) const;
  void run_tests(Stage& stage, Batch& excerpt, Selected& selected, std::vector<bool>& passes);
  void test_classes(Batch& excerpt, std::vector<bool>& passes) const;

  Table table_ = excerpt_table();
  std::map<int, Stage> stages_;  // by cost
  std::map<std::string, AskedField> fields_;
  std::map<std::string, AskedField> shadowed_;  // our own columns, which an input may have too
  std::atomic<bool> has_records_ = false;
  std::atomic<std::uint64_t> non_numbers_ = 0;

  Classifier* classifier_ = nullptr;
  const ClassSet* inside_ = nullptr;
  const ClassSet* outside_ = nullptr;
};

}  // namespace bitdoku::ops
