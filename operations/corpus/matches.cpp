#include "operations/corpus/matches.hpp"

#include <utility>

namespace bitdoku::ops {

Summary execute_with_matches(Run& run, std::unique_ptr<Source> inputs, const CorpusOptions& corpus,
                             MatchWith scope, Job& job) {
  Classifier classifier(corpus.sameness, run.request().solver, run.request().timeout_seconds);
  MatchingJob matching(std::move(inputs), classifier, scope, corpus.spill, job);
  Summary summary = run.execute(matching, matching);
  report_limits(classifier, run.context());
  return summary;
}

void report_limits(const Classifier& classifier, const Context& context) {
  if (classifier.compared_as_they_stand() == 0) return;
  context.report({.kind = Diagnostic::Kind::kComparedAsTheyStand,
                  .count = classifier.compared_as_they_stand()});
}

void MatchRowsJob::run_in_order(Batch& batch) {
  batch.has_own_rows = true;
  for (std::uint32_t record = 0; record < batch.size(); ++record) {
    if (match_of(batch, record)) batch.row_records.push_back(record);
  }
  rows_ += batch.row_records.size();
}

Table match_table() {
  const auto match = [](const Row& row) -> const Place& { return match_of(row.batch, row.record); };
  return {
      .columns = {puzzle_column(),
                  make_column("first_file", ColumnType::kText,
                              [=](const Row& row) { return Value::text(*match(row).file); }),
                  make_column("first_line", ColumnType::kInteger,
                              [=](const Row& row) { return Value::integer(match(row).line); }),
                  make_column("first_record", ColumnType::kInteger,
                              [=](const Row& row) { return Value::integer(match(row).record); })},
      .default_columns = {"file", "line", "record", "first_file", "first_line", "first_record"},
      .answer = puzzle_column()};
}

}  // namespace bitdoku::ops
