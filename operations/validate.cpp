#include "operations/validate.hpp"

#include <fmt/core.h>

#include "operations/run/words.hpp"
#include "operations/validation/cross_check.hpp"
#include "operations/validation/minimal_check.hpp"
#include "operations/validation/validate_job.hpp"

namespace bitdoku::ops {
namespace {

constexpr auto kRequirementNames = std::to_array<std::string_view>({"minimal", "distinct"});

// A `duplicate` finding for each record that has a match.
class DuplicateCheck : public Check {
 public:
  void run(Batch& batch, std::vector<engine::Finding>& findings) override {
    for (std::uint32_t record = 0; record < batch.size(); ++record) {
      const Place& first = match_of(batch, record);
      if (!first) continue;
      findings.push_back(
          {record, engine::FindingKind::kDuplicate,
           fmt::format("repeats record {} at {}:{}", first.record, *first.file, first.line)});
    }
  }

  bool is_ordered() const override { return true; }
};

const engine::Finding& finding_in(const Row& row) {
  return ValidateJob::results(row.batch).findings[row.index];
}

Table findings_table() {
  const Column finding = make_row_column("finding", ColumnType::kText, [](const Row& row) {
    return Value::word(name_of(finding_in(row).kind));
  });
  const Column detail = make_row_column("detail", ColumnType::kText, [](const Row& row) {
    return Value::text(finding_in(row).detail);
  });
  const Column line = make_row_column("line", ColumnType::kInteger, [](const Row& row) {
    return Value::integer(line_of(row.batch, finding_in(row)));
  });
  return {.columns = {finding, detail, puzzle_column(), solution_column(), status_column(), line},
          .default_columns = {"file", "line", "record", "finding", "detail"},
          .answer = finding};
}

void add_copy(Run& run, const std::string& path, bool of_rejected) {
  if (path.empty()) return;
  run.add_copies(path, [=](const Batch& batch, std::size_t record) {
    return ValidateJob::results(batch).is_rejected[record] == of_rejected;
  });
}

void add_checks(ValidateJob& job, const ValidateRequest& request) {
  if (request.requires_minimal) {
    job.add_check(std::make_unique<MinimalCheck>(request.solver, request.timeout_seconds));
  }
  if (request.requires_distinct) job.add_check(std::make_unique<DuplicateCheck>());
  if (request.ratings.are_given()) {
    job.add_check(std::make_unique<RatingCheck>(request.ratings, request.timeout_seconds));
  }
  if (request.second_engine) {
    job.add_check(std::make_unique<CrossCheck>(request.solver, *request.second_engine,
                                               request.timeout_seconds));
  }
}

void summarise(const engine::ValidationTotals& totals, Summary& summary) {
  summary.found_fault = totals.finding_count() > 0;
  summary.findings = {};
  Counts& allowed = summary.groups["allowed"];
  for (std::size_t kind = 0; kind < engine::kFindingNames.size(); ++kind) {
    summary.findings.add_if_any(engine::kFindingNames[kind], totals.findings[kind]);
    allowed.add_if_any(engine::kFindingNames[kind], totals.allowed[kind]);
  }
  summary.figures.add("rejected_records", totals.rejected_records);
  Counts& by_clues = summary.groups["clues"];
  for (std::size_t clues = 0; clues < totals.puzzles_by_clues.size(); ++clues) {
    by_clues.add_if_any(std::to_string(clues), totals.puzzles_by_clues[clues]);
  }

  const engine::Accuracy& accuracy = totals.accuracy;
  if (accuracy.solutions == 0) return;
  Counts& stored = summary.groups["stored_solutions"];
  stored.add("checked", accuracy.solutions);
  stored.add("valid", accuracy.valid_solutions);
  stored.add("cells", accuracy.cells);
  stored.add("right_cells", accuracy.right_cells);
  stored.add("blank_cells", accuracy.blank_cells);
  stored.add("right_blank_cells", accuracy.right_blank_cells);
}

}  // namespace

void ValidateRequest::allow(std::string_view findings) {
  for (const std::string& name : split_list(findings))
    allowed.set(parse_choice(name, engine::kFindingNames));
}

void ValidateRequest::require(std::string_view properties) {
  for (const std::string& name : split_list(properties)) {
    (parse_choice(name, kRequirementNames) == 0 ? requires_minimal : requires_distinct) = true;
  }
}

ValidateSummary validate(const ValidateRequest& request, const Context& context) {
  Run run(request, context);
  run.bad_statuses.clear();  // each has its row instead
  if (request.lists_findings) run.add_table(findings_table());
  add_copy(run, request.clean_path, false);
  add_copy(run, request.rejects_path, true);
  ValidationCollector found;
  run.add_sink(found);

  ValidateJob job({.solver = request.solver,
                   .timeout_seconds = request.timeout_seconds,
                   .allowed = request.allowed,
                   .checks_record_count = !request.read.shard});
  add_checks(job, request);
  std::unique_ptr<Source> inputs =
      run.open_inputs(/*reads_stored=*/true, /*keeps_fields=*/!request.ratings.field.empty());
  Summary summary = request.requires_distinct
                        ? execute_with_matches(run, std::move(inputs), request.corpus,
                                               MatchWith::kEarlierRecords, job)
                        : run.execute(*inputs, job);
  summarise(found.totals, summary);
  return {std::move(summary), std::move(found.totals), std::move(found.examples)};
}

}  // namespace bitdoku::ops
