#include "bench/pipeline_pass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "core/error.hpp"
#include "pipeline/stopwatch.hpp"
#include "writers/columns.hpp"
#include "writers/table_sink.hpp"

namespace bitdoku::cli::bench {
namespace {

class DeadlineJob : public ops::SolveJob {
 public:
  DeadlineJob(const engine::SolverChoice& choice, const Goal& goal)
      : ops::SolveJob(choice, goal), seconds_(goal.timeout_seconds) {}

  void run(Batch& batch) override {
    check_clock();
    ops::SolveJob::run(batch);
    check_clock();
  }

 private:
  void check_clock() const {
    if (seconds_ == 0 || clock_.seconds() < seconds_) return;
    throw Error(fmt::format(
        "did not finish in {} s; raise --timeout, or take fewer puzzles with -n", seconds_));
  }

  double seconds_;
  Stopwatch clock_;
};

io::Table table_of(Mode mode) {
  const io::Column count = io::make_column(
      "count", io::ColumnType::kInteger,
      [](const io::Row& row) { return io::Value::integer(row.batch.outcomes[row.record].count); });
  const io::Column answer = mode == Mode::kCount ? count : io::solution_column();
  return {.columns = {io::puzzle_column(), answer, io::status_column()},
          .default_columns = {"puzzle", answer.name, "status"},
          .answer = answer};
}

}  // namespace

Sample run_pipeline_pass(const Workload& workload, const Configuration& configuration, Mode mode,
                         double timeout_seconds) {
  Goal goal = goal_of(mode);
  goal.timeout_seconds = timeout_seconds;
  DeadlineJob job(configuration.solver, goal);
  PipelineOptions options = {.threads = configuration.threads};
  // A batch cannot be interrupted, and the other engines can take seconds for each puzzle in it.
  if (timeout_seconds > 0 && configuration.solver.engine != engine::EngineKind::kBitslice) {
    options.batch_records = 1;
  }

  const std::unique_ptr<io::Output> nowhere = io::open_output("/dev/null");
  io::TableSink table(table_of(mode), {}, *nowhere);
  AnswerCheck check(workload.key(), mode);
  const std::unique_ptr<Source> source = workload.open();
  const std::clock_t start = std::clock();
  const RunTotals totals =
      run_pipeline(*source, job, std::array<Sink*, 2>{&table, &check}, options);

  Sample sample = {.passes = 1,
                   .seconds = totals.seconds,
                   .serial_seconds = totals.serial_seconds,
                   .cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC,
                   .effort = job.effort()};
  std::ranges::transform(totals.stages, sample.stage_seconds.begin(), &StageTotals::busy_seconds);
  return sample;
}

}  // namespace bitdoku::cli::bench
