#include "operations/analyze.hpp"

#include <algorithm>

#include "analysis/symmetry.hpp"
#include "operations/jobs/analyze_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {
namespace {

// About the givens of a puzzle of any size. Pencilmarks have none to speak of.
template <class ValueOf>
Column givens_column(std::string name, ColumnType type, ValueOf value_of) {
  return make_column(std::move(name), type, [value_of](const Row& row) {
    const RecordKind kind = row.batch.kinds[row.record];
    if (kind == RecordKind::kClassic) return value_of(row.batch.puzzles[row.record], kSide);
    if (kind == RecordKind::kMalformed) return Value();
    const Puzzle& puzzle = row.batch.side_record(row.record).puzzle;
    return puzzle.pencilmarks.empty() ? value_of(puzzle.givens, puzzle.rules.shape.side) : Value();
  });
}

Value clues_value(std::span<const std::uint8_t> givens, int /*side*/) {
  return Value::integer(givens.size() - std::count(givens.begin(), givens.end(), 0));
}

Value symmetry_value(std::span<const std::uint8_t> givens, int side) {
  return Value::word(name_of(engine::symmetry_of(givens, side)));
}

// A column for classic puzzles, and the topic that has to be worked out for it.
struct TopicColumn {
  bool engine::Topics::* topic;
  Column column;
};

template <class Fact, class ValueOf>
TopicColumn topic_column(std::string name, ColumnType type, bool engine::Topics::* topic,
                         std::optional<Fact> engine::Description::* member, ValueOf value_of) {
  return {topic, make_column(std::move(name), type, [member, value_of](const Row& row) {
            const engine::Description* description =
                AnalyzeJob::description_of(row.batch, row.record);
            if (description == nullptr || !(description->*member)) return Value();
            return value_of(*(description->*member));
          })};
}

std::vector<TopicColumn> topic_columns() {
  return {
      topic_column("minimal", ColumnType::kBoolean, &engine::Topics::minimal,
                   &engine::Description::minimal, Value::boolean),
      topic_column("redundant", ColumnType::kInteger, &engine::Topics::redundant,
                   &engine::Description::redundant, Value::integer),
      topic_column(
          "technique", ColumnType::kText, &engine::Topics::rating, &engine::Description::rating,
          [](const engine::Rating& rating) { return Value::word(name_of(rating.technique)); }),
      topic_column("rating", ColumnType::kInteger, &engine::Topics::rating,
                   &engine::Description::rating,
                   [](const engine::Rating& rating) { return Value::integer(rating.level()); }),
      topic_column("depth", ColumnType::kInteger, &engine::Topics::rating,
                   &engine::Description::rating,
                   [](const engine::Rating& rating) { return Value::integer(rating.depth); }),
      topic_column("minlex", ColumnType::kGrid, &engine::Topics::minimal_form,
                   &engine::Description::minimal_form,
                   [](const engine::MinimalForm& form) { return Value::grid(form.minlex); }),
      topic_column(
          "automorphisms", ColumnType::kInteger, &engine::Topics::minimal_form,
          &engine::Description::minimal_form,
          [](const engine::MinimalForm& form) { return Value::integer(form.automorphisms); }),
      topic_column("solution_minlex", ColumnType::kGrid, &engine::Topics::solution_minlex,
                   &engine::Description::solution_minlex, Value::grid),
  };
}

Table analysis_table() {
  Table table{.columns = {puzzle_column(), status_column(), solution_column(),
                          givens_column("clues", ColumnType::kInteger, clues_value),
                          givens_column("symmetry", ColumnType::kText, symmetry_value)},
              .default_columns = {"puzzle", "status", "clues", "symmetry", "minimal"}};
  for (const TopicColumn& each : topic_columns()) table.columns.push_back(each.column);
  table.answer = table.select({"rating"}).front();
  return table;
}

bool is_written(const std::string& column, const Table& table, const Request& request) {
  const io::WriteOptions write = request.table_options(request.output_path);
  if (write.columns.empty() && write.format == io::TableFormat::kLine) {
    return column == table.answer.name;
  }
  const auto& names = write.columns.empty() ? table.default_columns : write.columns;
  return std::find(names.begin(), names.end(), column) != names.end();
}

}  // namespace

Summary analyze(const AnalyzeRequest& request, const Context& context) {
  const Table table = analysis_table();
  AnalyzeJob::Plan plan{.needs_status = is_written("status", table, request),
                        .needs_solution = is_written("solution", table, request),
                        .timeout_seconds = request.timeout_seconds};
  std::string classic_only;
  for (const auto& [topic, column] : topic_columns()) {
    if (!is_written(column.name, table, request)) continue;
    plan.topics.*topic = true;
    classic_only += (classic_only.empty() ? "" : ", ") + column.name;
  }

  Run run(request, context);
  run.add_table(table);
  AnalyzeJob job(request.solver, plan);
  Summary summary = run.execute(job);
  if (job.side_records() > 0 && !classic_only.empty()) {
    context.report({.kind = Diagnostic::Kind::kClassicOnlyColumns,
                    .detail = classic_only,
                    .count = job.side_records(),
                    .total = summary.totals.records});
  }
  return summary;
}

}  // namespace bitdoku::ops
