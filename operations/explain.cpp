#include "operations/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/explanation.hpp"
#include "operations/columns/er_columns.hpp"
#include "operations/jobs/classic_only.hpp"
#include "operations/jobs/solve_job.hpp"
#include "operations/run/run.hpp"
#include "rating/step_text.hpp"
#include "writers/drawing.hpp"
#include "writers/escape.hpp"

namespace bitdoku::ops {
namespace {

// An explanation is a hundred times the size of its puzzle, and nested chains far more.
constexpr std::size_t kBatchRecords = 64;
constexpr std::size_t kErBatchRecords = 4;

struct Explanations {
  std::vector<Explained> of_record;
};

const std::optional<engine::ErRating>& er_rating_of(const Batch& batch, std::size_t record) {
  return explanation_of(batch, record).er_rating;
}

class ExplainJob : public Job {
 public:
  ExplainJob(const ExplainRequest& request, bool is_json)
      : request_(request),
        solve_(request.solver, {.timeout_seconds = request.timeout_seconds}),
        is_json_(is_json) {}

  bool has_slow_records() const override { return request_.scale == Scale::kEr; }

  void run(Batch& batch) override {
    require_classic_only(batch, "explain");
    solve_.run(batch);
    std::vector<Explained>& results = batch.state<Explanations>().of_record;
    results.assign(batch.size(), {});
    slicer_.run(batch.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t record = begin; record < end; ++record) {
        if (batch.statuses[record] != Status::kUnique) continue;
        const Grid &puzzle = batch.puzzles[record], &solution = batch.solutions[record];
        if (request_.scale == Scale::kRating) {
          results[record] = on_own_scale(puzzle, solution);
        } else if (std::optional<Explained> result = on_er_scale(puzzle, solution)) {
          results[record] = std::move(*result);
        } else {
          batch.statuses[record] = Status::kUndecided;
        }
      }
    });
  }

 private:
  Explained on_own_scale(const Grid& puzzle, const Grid& solution) const {
    const auto [rating, steps] = engine::explain(puzzle, solution);
    const std::string_view technique = name_of(rating.technique);
    return {is_json_ ? to_json(steps) : to_words(steps), technique,
            fmt::format("{} ({}{})", rating.level(), technique,
                        rating.depth > 0 ? fmt::format(", depth {}", rating.depth) : ""),
            rating};
  }

  // Empty if the timeout ran out.
  std::optional<Explained> on_er_scale(const Grid& puzzle, const Grid& solution) {
    engine::ErSteps steps;
    const std::optional<engine::ErRating> rating =
        raters_.local().explain(puzzle, solution, steps, rating_limits(request_.timeout_seconds));
    if (!rating) return std::nullopt;
    const auto hardest = std::ranges::find(steps, rating->er, &engine::ErStep::rating);
    const std::string_view technique = steps.empty() ? "none" : facts_of(hardest->method).name;
    using engine::rating_text;
    return Explained{.steps = is_json_ ? to_json(steps) : to_words(steps),
                     .technique = technique,
                     .verdict = fmt::format("ED={}/{}/{} ({}, {})", rating_text(rating->er),
                                            rating_text(rating->ep), rating_text(rating->ed),
                                            technique, name_of(engine::grade_of(rating->er))),
                     .er_rating = rating};
  }

  const ExplainRequest& request_;
  SolveJob solve_;
  bool is_json_;
  PerThread<engine::Rater> raters_;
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
        out.append(io::draw_grid(batch.puzzles[record]));
      }
      out.append(body(batch, record));
    }
  }

  void write(const Batch& /*batch*/, const Bytes& formatted) override {
    output_.write(formatted.view());
  }

 private:
  static std::string body(const Batch& batch, std::size_t record) {
    if (batch.statuses[record] != Status::kUnique) {
      return fmt::format("No steps ({}): {}\n", name_of(batch.statuses[record]),
                         io::printable(describe_problem(batch, record)));
    }
    const Explained& result = explanation_of(batch, record);
    return fmt::format("{}Solution: {}\nRating: {}\n", result.steps,
                       to_string(batch.solutions[record]), result.verdict);
  }

  io::Output& output_;
};

template <class ValueOf>
Column result_column(std::string name, ColumnType type, ValueOf value_of) {
  return make_column(std::move(name), type, [value_of](const Row& row) {
    const bool is_unique = row.batch.statuses[row.record] == Status::kUnique;
    return is_unique ? value_of(explanation_of(row.batch, row.record)) : Value();
  });
}

std::vector<Column> rating_columns(Scale scale) {
  if (scale == Scale::kEr) return er_columns(er_rating_of);
  return {result_column("rating", ColumnType::kInteger,
                        [](auto& result) { return Value::integer(result.rating.level()); }),
          result_column("depth", ColumnType::kInteger,
                        [](auto& result) { return Value::integer(result.rating.depth); })};
}

Table explained_table(Scale scale) {
  const Column solution = make_column("solution", ColumnType::kGrid, [](const Row& row) {
    const bool is_unique = row.batch.statuses[row.record] == Status::kUnique;
    return is_unique ? Value::grid(row.batch.solutions[row.record]) : Value();
  });
  const Column technique = result_column(
      "technique", ColumnType::kText, [](auto& result) { return Value::word(result.technique); });
  Table table{.columns = {puzzle_column(), status_column(), solution, technique}};
  for (const Column& column : rating_columns(scale)) table.columns.push_back(column);
  table.columns.push_back(result_column("steps", ColumnType::kText,
                                        [](auto& result) { return Value::json(result.steps); }));
  for (const Column& column : table.columns) table.default_columns.push_back(column.name);
  return table;
}

}  // namespace

const Explained& explanation_of(const Batch& batch, std::size_t record) {
  return batch.state<Explanations>().of_record[record];
}

Summary explain(const ExplainRequest& request, const Context& context) {
  const io::TableFormat format = request.table_options(request.output_path).format;
  const bool is_json = format == io::TableFormat::kJson || format == io::TableFormat::kJsonLines;
  Run run(request, context);
  run.prefer_batches_of(request.scale == Scale::kEr ? kErBatchRecords : kBatchRecords);
  run.bad_statuses.push_back(Status::kMultiple);
  if (is_json) {
    run.add_table(explained_table(request.scale));
  } else {
    run.add_sink(std::make_unique<TextSink>(context.storage.open_text(request.output_path)));
  }
  ExplainJob job(request, is_json);
  return run.execute(job);
}

}  // namespace bitdoku::ops
