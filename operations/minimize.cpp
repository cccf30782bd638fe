#include "operations/minimize.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "generate/minimize.hpp"
#include "operations/jobs/general_reducer.hpp"
#include "operations/jobs/solve_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {
namespace {

// By record. Each is in the list for its kind.
struct Minimized {
  RawVector<Grid> puzzles;
  std::vector<Cells> general_givens;
};

class MinimizeJob : public Job {
 public:
  explicit MinimizeJob(const MinimizeRequest& request)
      : request_(request),
        solve_(request.solver, {.timeout_seconds = request.timeout_seconds}),
        reducer_(request.solver, request.timeout_seconds, engine::Reduction::Aim::kRemove,
                 request.seed) {}

  void run(Batch& batch) override {
    refuse_pencilmarks(batch, "minimize");
    solve_.run(batch);
    minimize_classic(batch);

    std::vector<Cells>& givens = batch.state<Minimized>().general_givens;
    if (!batch.general.empty()) givens.resize(batch.size());
    reducer_.run(batch, [&](std::size_t record, engine::Reduction& reduction) {
      givens[record] = std::move(reduction.puzzle().givens);
      if (reduction.timed_out()) batch.statuses[record] = Status::kUndecided;
    });
  }

 private:
  // A batch is not sliced: each puzzle asks one question a round, so a slice would leave lanes
  // idle.
  void minimize_classic(Batch& batch) {
    RawVector<Grid>& puzzles = batch.state<Minimized>().puzzles = batch.puzzles;
    RawVector<Status> statuses = classic_statuses(batch);
    engine::minimize(puzzles, batch.solutions, statuses, request_.seed, batch.first_ordinal,
                     searches_.local(request_.solver, request_.timeout_seconds));
    for (const GeneralRecord& general : batch.general)
      statuses[general.record] = batch.statuses[general.record];
    batch.statuses = std::move(statuses);
  }

  const MinimizeRequest& request_;
  SolveJob solve_;
  GeneralReducer reducer_;
  PerThread<engine::RivalSearch> searches_;
};

using Givens = std::span<const std::uint8_t>;

// A puzzle that could not be minimized gets no value that would pass for a result.
template <class ValueOf>
Column minimized_column(std::string name, ColumnType type, ValueOf value_of) {
  return make_column(std::move(name), type, [value_of](const Row& row) {
    if (row.batch.statuses[row.record] != Status::kUnique) return Value();
    const auto& minimized = row.batch.state<Minimized>();
    if (row.batch.kinds[row.record] == RecordKind::kClassic) {
      return value_of(row, minimized.puzzles[row.record], row.batch.solutions[row.record]);
    }
    return value_of(row, minimized.general_givens[row.record],
                    row.batch.general_record(row.record).solution);
  });
}

Table minimized_table() {
  const Column puzzle =
      minimized_column("puzzle", ColumnType::kGrid, [](const Row& row, Givens givens, Givens) {
        return Value::cells(row.batch, row.record, givens);
      });
  const Column solution =
      minimized_column("solution", ColumnType::kGrid, [](const Row& row, Givens, Givens full) {
        return Value::cells(row.batch, row.record, full);
      });
  const Column clues =
      minimized_column("clues", ColumnType::kInteger, [](const Row&, Givens givens, Givens) {
        return Value::integer(givens.size() - std::ranges::count(givens, 0));
      });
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
  if (batch.kinds[record] != RecordKind::kClassic) return nullptr;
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
