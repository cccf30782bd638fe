#include "operations/columns/analysis_columns.hpp"

#include <algorithm>

#include "analysis/symmetry.hpp"
#include "operations/columns/er_columns.hpp"

namespace bitdoku::ops {
namespace {

// About the givens of a puzzle of any size. Pencilmarks have none to speak of.
template <class ValueOf>
Column givens_column(std::string name, ColumnType type, ValueOf value_of) {
  return make_column(std::move(name), type, [value_of](const Row& row) {
    const RecordKind kind = row.batch.kinds[row.record];
    if (kind == RecordKind::kClassic) return value_of(row.batch.puzzles[row.record], kSide);
    if (kind == RecordKind::kMalformed) return Value();
    const Puzzle& puzzle = row.batch.general_record(row.record).puzzle;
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

bool is_among(const std::string& name, const std::vector<std::string>& names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

Table analysis_table() {
  Table table{.columns = {puzzle_column(), status_column(), solution_column(),
                          givens_column("clues", ColumnType::kInteger, clues_value),
                          givens_column("symmetry", ColumnType::kText, symmetry_value)},
              .default_columns = {"puzzle", "status", "clues", "symmetry", "minimal"}};
  for (const TopicColumn& each : topic_columns()) table.columns.push_back(each.column);
  for (const Column& column : er_columns()) table.columns.push_back(column);
  table.answer = table.select({"rating"}).front();
  return table;
}

AnalyzeJob::Plan plan_for(const std::vector<std::string>& names, const Request& request) {
  AnalyzeJob::Plan plan{.needs_status = is_among("status", names),
                        .needs_solution = is_among("solution", names),
                        .needs_er = std::ranges::any_of(names, is_er_column),
                        .timeout_seconds = request.timeout_seconds};
  for (const auto& [topic, column] : topic_columns()) {
    if (is_among(column.name, names)) plan.topics.*topic = true;
  }
  return plan;
}

std::string classic_only_among(const std::vector<std::string>& names) {
  std::string list;
  for (const auto& [topic, column] : topic_columns()) {
    if (topic == &engine::Topics::minimal || topic == &engine::Topics::redundant) continue;
    if (is_among(column.name, names)) list += (list.empty() ? "" : ", ") + column.name;
  }
  for (const std::string& name : names) {
    if (is_er_column(name)) list += (list.empty() ? "" : ", ") + name;
  }
  return list;
}

}  // namespace bitdoku::ops
