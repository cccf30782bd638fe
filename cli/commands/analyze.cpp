#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "analysis/symmetry.hpp"
#include "commands/command.hpp"
#include "jobs/analyze_job.hpp"
#include "progress.hpp"
#include "run.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

// About the givens of a puzzle of any size. Pencilmarks have none to speak of.
template <class ValueOf>
Column givens_column(std::string name, ValueOf value_of) {
  return make_column(std::move(name), [value_of](const Row& row) {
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
  return Value::word(name_of(symmetry_of(givens, side)));
}

// A column for classic puzzles, and the topic that has to be worked out for it.
struct TopicColumn {
  bool Topics::* topic;
  Column column;
};

template <class Fact, class ValueOf>
TopicColumn topic_column(std::string name, bool Topics::* topic,
                         std::optional<Fact> Description::* member, ValueOf value_of) {
  return {topic, make_column(std::move(name), [member, value_of](const Row& row) {
            const Description* description = AnalyzeJob::description_of(row.batch, row.record);
            if (description == nullptr || !(description->*member)) return Value();
            return value_of(*(description->*member));
          })};
}

std::vector<TopicColumn> topic_columns() {
  return {
      topic_column("minimal", &Topics::minimal, &Description::minimal, Value::boolean),
      topic_column("redundant", &Topics::redundant, &Description::redundant, Value::integer),
      topic_column("technique", &Topics::rating, &Description::rating,
                   [](const Rating& rating) { return Value::word(name_of(rating.technique)); }),
      topic_column("rating", &Topics::rating, &Description::rating,
                   [](const Rating& rating) { return Value::integer(rating.level()); }),
      topic_column("depth", &Topics::rating, &Description::rating,
                   [](const Rating& rating) { return Value::integer(rating.depth); }),
      topic_column("minlex", &Topics::minimal_form, &Description::minimal_form,
                   [](const MinimalForm& form) { return Value::grid(form.minlex); }),
      topic_column("automorphisms", &Topics::minimal_form, &Description::minimal_form,
                   [](const MinimalForm& form) { return Value::integer(form.automorphisms); }),
      topic_column("solution_minlex", &Topics::solution_minlex, &Description::solution_minlex,
                   Value::grid),
  };
}

Table analysis_table() {
  Table table{
      .columns = {puzzle_column(), status_column(), solution_column(),
                  givens_column("clues", clues_value), givens_column("symmetry", symmetry_value)},
      .default_columns = {"puzzle", "status", "clues", "symmetry", "minimal"}};
  for (const TopicColumn& each : topic_columns()) table.columns.push_back(each.column);
  table.answer = table.select({"rating"}).front();
  return table;
}

class AnalyzeCommand : public Command {
 public:
  void declare(Flags& flags) override { options_.declare_all(flags); }

  std::string examples() const override {
    return "  bitdoku analyze puzzles.txt\n"
           "  bitdoku analyze puzzles.txt --columns puzzle,technique,rating,depth\n"
           "  bitdoku analyze puzzles.txt --columns solution,redundant\n"
           "  bitdoku analyze puzzles.txt --columns minlex,solution_minlex,automorphisms";
  }

  int run() override {
    const Table table = analysis_table();
    AnalyzeJob::Plan plan{.needs_status = writes(table, "status"),
                          .needs_solution = writes(table, "solution"),
                          .timeout_seconds = options_.timeout_seconds};
    std::string classic_only;
    for (const auto& [topic, column] : topic_columns()) {
      if (!writes(table, column.name)) continue;
      plan.topics.*topic = true;
      classic_only += (classic_only.empty() ? "" : ", ") + column.name;
    }

    AnalyzeJob job(options_.solver, plan);
    Run run(options_);
    run.add_table(table);
    run.execute(job);
    if (job.side_records() > 0 && !classic_only.empty()) {
      tell_user(fmt::format("only for classic 9x9 puzzles, so left empty in {} of {} rows: {}",
                            with_commas(job.side_records()), with_commas(run.report.totals.records),
                            classic_only));
    }
    return run.finish();
  }

 private:
  bool writes(const Table& table, const std::string& column) const {
    const WriteOptions write = options_.table_options(options_.output_path);
    if (write.columns.empty() && write.format == TableFormat::kLine) {
      return column == table.answer.name;
    }
    const auto& names = write.columns.empty() ? table.default_columns : write.columns;
    return std::find(names.begin(), names.end(), column) != names.end();
  }

  CommonOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_analyze_command() { return std::make_unique<AnalyzeCommand>(); }

}  // namespace bitdoku::cli
