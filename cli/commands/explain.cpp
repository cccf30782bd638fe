#include <fmt/core.h>

#include <memory>

#include "commands/command.hpp"
#include "jobs/explain_job.hpp"
#include "run.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"
#include "writers/drawing.hpp"
#include "writers/escape.hpp"

namespace bitdoku::cli {
namespace {

constexpr std::array<std::string_view, 3> kFormNames = {"text", "json", "jsonl"};

// An explanation is a hundred times the size of its puzzle.
constexpr std::size_t kBatchRecords = 64;

class TextSink : public Sink {
 public:
  explicit TextSink(Output& output) : output_(output) {}

  void format(const Batch& batch, Bytes& out) const override {
    for (std::size_t record = 0; record < batch.size(); ++record) {
      if (batch.first_ordinal + record > 0) out.append('\n');
      out.append(printable(fmt::format("{}:{}", batch.origin->name, batch.line_of(record))) + '\n');
      if (batch.kinds[record] == RecordKind::kClassic) {
        for (const std::string& line : draw_grid(batch.puzzles[record])) out.append(line + '\n');
      }
      out.append(body(batch, record));
    }
  }

  void write(const Batch& /*batch*/, const Bytes& formatted) override {
    output_.write(formatted.view());
  }

 private:
  static std::string body(const Batch& batch, std::size_t record) {
    const ExplainJob::Result* result = ExplainJob::result_of(batch, record);
    if (result == nullptr) {
      return fmt::format("No steps ({}): {}\n", name_of(batch.statuses[record]),
                         printable(describe_problem(batch, record)));
    }
    const Rating& rating = result->rating;
    return fmt::format("{}Solution: {}\nRating: {} ({}{})\n", result->steps,
                       to_string(batch.solutions[record]), rating.level(),
                       name_of(rating.technique),
                       rating.depth > 0 ? fmt::format(", depth {}", rating.depth) : "");
  }

  Output& output_;
};

template <class ValueOf>
Column result_column(std::string name, ValueOf value_of) {
  return make_column(std::move(name), [value_of](const Row& row) {
    const ExplainJob::Result* result = ExplainJob::result_of(row.batch, row.record);
    return result != nullptr ? value_of(*result) : Value();
  });
}

Table explained_table() {
  const Column solution = make_column("solution", [](const Row& row) {
    const bool is_unique = row.batch.statuses[row.record] == Status::kUnique;
    return is_unique ? Value::grid(row.batch.solutions[row.record]) : Value();
  });
  Table table{
      .columns = {
          puzzle_column(),
          status_column(),
          solution,
          result_column("technique",
                        [](auto& result) { return Value::word(name_of(result.rating.technique)); }),
          result_column("rating",
                        [](auto& result) { return Value::integer(result.rating.level()); }),
          result_column("depth", [](auto& result) { return Value::integer(result.rating.depth); }),
          result_column("steps", [](auto& result) { return Value::json(result.steps); }),
      }};
  for (const Column& column : table.columns) table.default_columns.push_back(column.name);
  return table;
}

class ExplainCommand : public Command {
 public:
  void declare(Flags& flags) override {
    options_.declare_input(flags);
    options_.declare_output(flags);
    flags.choice("--to", "FORMAT", "Default: by the extension of -o, else text", kFormNames,
                 [this](std::size_t index) {
                   constexpr std::array kFormats = {TableFormat::kLine, TableFormat::kJson,
                                                    TableFormat::kJsonLines};
                   options_.format = kFormats[index];
                 });
    options_.declare_solver(flags);
    options_.declare_timeout(flags);
    options_.declare_run(flags);
  }

  std::string examples() const override {
    return "  bitdoku explain "
           "....9.2...8........2945...35.19.3......521.........4.....28..5.4......6.....6.127\n"
           "  bitdoku explain puzzles.txt --to jsonl";
  }

  int run() override {
    if (options_.pipeline.batch_records == 0) options_.pipeline.batch_records = kBatchRecords;
    const TableFormat format = options_.table_options(options_.output_path).format;
    const bool is_json = format == TableFormat::kJson || format == TableFormat::kJsonLines;
    ExplainJob job(options_.solver, options_.timeout_seconds,
                   is_json ? ExplainJob::Style::kJsonArray : ExplainJob::Style::kNumberedLines);
    Run run(options_);
    run.bad_statuses.push_back(Status::kMultiple);
    if (is_json) {
      run.add_table(explained_table());
    } else {
      run.add_sink(std::make_unique<TextSink>(run.open(options_.output_path)));
    }
    run.execute(job);
    return run.finish();
  }

 private:
  CommonOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_explain_command() { return std::make_unique<ExplainCommand>(); }

}  // namespace bitdoku::cli
