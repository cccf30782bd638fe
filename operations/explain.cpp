#include "operations/explain.hpp"

#include <fmt/core.h>

#include "analysis/explanation.hpp"
#include "operations/jobs/classic_only.hpp"
#include "operations/jobs/solve_job.hpp"
#include "operations/run/run.hpp"
#include "writers/drawing.hpp"
#include "writers/escape.hpp"

namespace bitdoku::ops {
namespace {

// An explanation is a hundred times the size of its puzzle.
constexpr std::size_t kBatchRecords = 64;

struct Explained {
  engine::Rating rating;
  std::string steps;
};

struct Explanations {
  std::vector<Explained> of_record;
};

// Null unless the record is a unique puzzle.
const Explained* explanation_of(const Batch& batch, std::size_t record) {
  if (batch.statuses[record] != Status::kUnique) return nullptr;
  return &batch.state<Explanations>().of_record[record];
}

class ExplainJob : public Job {
 public:
  ExplainJob(const Request& request, bool is_json)
      : solve_(request.solver, {.timeout_seconds = request.timeout_seconds}), is_json_(is_json) {}

  void run(Batch& batch) override {
    require_classic_only(batch, "explain");
    solve_.run(batch);
    std::vector<Explained>& results = batch.state<Explanations>().of_record;
    results.resize(batch.size());
    slicer_.run(batch.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t record = begin; record < end; ++record) {
        if (batch.statuses[record] != Status::kUnique) continue;
        const auto [rating, steps] =
            engine::explain(batch.puzzles[record], batch.solutions[record]);
        results[record] = {rating, is_json_ ? to_json(steps) : to_words(steps)};
      }
    });
  }

 private:
  SolveJob solve_;
  bool is_json_;
  Slicer slicer_{1};
};

class TextSink : public Sink {
 public:
  explicit TextSink(io::Output& output) : output_(output) {}

  void format(const Batch& batch, Bytes& out) const override {
    for (std::size_t record = 0; record < batch.size(); ++record) {
      if (batch.first_ordinal + record > 0) out.append('\n');
      out.append(io::printable(fmt::format("{}:{}", batch.origin->name, batch.line_of(record))) +
                 '\n');
      if (batch.kinds[record] == RecordKind::kClassic) {
        for (const std::string& line : io::draw_grid(batch.puzzles[record]))
          out.append(line + '\n');
      }
      out.append(body(batch, record));
    }
  }

  void write(const Batch& /*batch*/, const Bytes& formatted) override {
    output_.write(formatted.view());
  }

 private:
  static std::string body(const Batch& batch, std::size_t record) {
    const Explained* result = explanation_of(batch, record);
    if (result == nullptr) {
      return fmt::format("No steps ({}): {}\n", name_of(batch.statuses[record]),
                         io::printable(describe_problem(batch, record)));
    }
    const engine::Rating& rating = result->rating;
    return fmt::format("{}Solution: {}\nRating: {} ({}{})\n", result->steps,
                       to_string(batch.solutions[record]), rating.level(),
                       name_of(rating.technique),
                       rating.depth > 0 ? fmt::format(", depth {}", rating.depth) : "");
  }

  io::Output& output_;
};

template <class ValueOf>
Column result_column(std::string name, ColumnType type, ValueOf value_of) {
  return make_column(std::move(name), type, [value_of](const Row& row) {
    const Explained* result = explanation_of(row.batch, row.record);
    return result != nullptr ? value_of(*result) : Value();
  });
}

Table explained_table() {
  const Column solution = make_column("solution", ColumnType::kGrid, [](const Row& row) {
    const bool is_unique = row.batch.statuses[row.record] == Status::kUnique;
    return is_unique ? Value::grid(row.batch.solutions[row.record]) : Value();
  });
  Table table{
      .columns = {
          puzzle_column(),
          status_column(),
          solution,
          result_column("technique", ColumnType::kText,
                        [](auto& result) { return Value::word(name_of(result.rating.technique)); }),
          result_column("rating", ColumnType::kInteger,
                        [](auto& result) { return Value::integer(result.rating.level()); }),
          result_column("depth", ColumnType::kInteger,
                        [](auto& result) { return Value::integer(result.rating.depth); }),
          result_column("steps", ColumnType::kText,
                        [](auto& result) { return Value::json(result.steps); }),
      }};
  for (const Column& column : table.columns) table.default_columns.push_back(column.name);
  return table;
}

}  // namespace

Summary explain(const ExplainRequest& request, const Context& context) {
  const io::TableFormat format = request.table_options(request.output_path).format;
  const bool is_json = format == io::TableFormat::kJson || format == io::TableFormat::kJsonLines;
  Run run(request, context);
  run.prefer_batches_of(kBatchRecords);
  run.bad_statuses.push_back(Status::kMultiple);
  if (is_json) {
    run.add_table(explained_table());
  } else {
    run.add_sink(std::make_unique<TextSink>(context.storage.open_text(request.output_path)));
  }
  ExplainJob job(request, is_json);
  return run.execute(job);
}

}  // namespace bitdoku::ops
