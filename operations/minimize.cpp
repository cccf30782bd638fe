#include "operations/minimize.hpp"

#include "generate/minimize.hpp"
#include "operations/jobs/classic_only.hpp"
#include "operations/jobs/solve_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {
namespace {

struct Minimized {
  RawVector<Grid> puzzles;
};

class MinimizeJob : public Job {
 public:
  explicit MinimizeJob(const MinimizeRequest& request)
      : request_(request), solve_(request.solver, {.timeout_seconds = request.timeout_seconds}) {}

  // A batch is not sliced: each puzzle asks one question a round, so a slice would leave lanes
  // idle.
  void run(Batch& batch) override {
    require_classic_only(batch, "minimize");
    solve_.run(batch);
    RawVector<Grid>& puzzles = batch.state<Minimized>().puzzles = batch.puzzles;
    engine::minimize(puzzles, batch.solutions, batch.statuses, request_.seed, batch.first_ordinal,
                     searches_.local(request_.solver, request_.timeout_seconds));
  }

 private:
  const MinimizeRequest& request_;
  SolveJob solve_;
  PerThread<engine::RivalSearch> searches_;
};

// A puzzle that could not be minimized gets no value that would pass for a result.
template <class ValueOf>
Column minimized_column(std::string name, ColumnType type, ValueOf value_of) {
  return make_column(std::move(name), type, [value_of](const Row& row) {
    const Grid* puzzle = minimized_puzzle(row.batch, row.record);
    return puzzle != nullptr ? value_of(*puzzle, row.batch.solutions[row.record]) : Value();
  });
}

Table minimized_table() {
  const Column puzzle = minimized_column(
      "puzzle", ColumnType::kGrid, [](const Grid& grid, const Grid&) { return Value::grid(grid); });
  const Column solution =
      minimized_column("solution", ColumnType::kGrid,
                       [](const Grid&, const Grid& grid) { return Value::grid(grid); });
  const Column clues = minimized_column(
      "clues", ColumnType::kInteger,
      [](const Grid& grid, const Grid&) { return Value::integer(count_clues(grid)); });
  return {.columns = {puzzle,
                      solution,
                      status_column(),
                      clues,
                      {"original", ColumnType::kText, puzzle_column().fill}},
          .default_columns = {"puzzle", "solution"},
          .answer = puzzle};
}

}  // namespace

const Grid* minimized_puzzle(const Batch& batch, std::size_t record) {
  if (batch.statuses[record] != Status::kUnique) return nullptr;
  return &batch.state<Minimized>().puzzles[record];
}

Summary minimize(const MinimizeRequest& request, const Context& context) {
  Run run(request, context);
  run.bad_statuses.push_back(Status::kMultiple);
  run.add_table(minimized_table());
  MinimizeJob job(request);
  return run.execute(job);
}

}  // namespace bitdoku::ops
