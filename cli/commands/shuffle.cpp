#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "commands/command.hpp"
#include "jobs/shuffle_job.hpp"
#include "progress.hpp"
#include "run.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

// The grid of a row's copy, where `original` would give that of its record.
Column shuffled(const Column& original, Grid ShuffleJob::Copy::* grid) {
  return {original.name, [=](const Batch& batch, std::size_t row, std::span<Value> values) {
            original.fill(batch, row, values);
            for (Value& value : values) {
              const ShuffleJob::Copy& copy = ShuffleJob::copy_in_row(batch, row++);
              if (copy.number != 0 && value.kind() != Value::Kind::kNone) {
                value = Value::grid(copy.*grid);
              }
            }
          }};
}

Table copy_table() {
  const Column puzzle = shuffled(puzzle_column(), &ShuffleJob::Copy::puzzle);
  const Column solution = shuffled(solution_column(), &ShuffleJob::Copy::solution);
  const Column copy = make_column("copy", [](const Row& row) {
    const std::uint64_t number = ShuffleJob::copy_in_row(row.batch, row.index).number;
    return number == 0 ? Value() : Value::integer(number);
  });
  return {.columns = {puzzle, solution, status_column(), copy},
          .default_columns = {"puzzle", "solution"},
          .answer = puzzle};
}

void report_exceptions(const ShuffleJob& job, Report& report) {
  report.findings.emplace_back("wrong-stored-solution", job.wrong_stored_solutions());
  if (job.wrong_stored_solutions() > 0) {
    tell_user(
        fmt::format("stored solutions that are wrong, and were not carried along: {}; "
                    "`bitdoku validate` lists them",
                    with_commas(job.wrong_stored_solutions())));
  }
  if (job.unshuffled_records() > 0) {
    tell_user(
        fmt::format("only plain 9x9 grids are shuffled; records written once, unchanged: {}; only "
                    "--keep carries their cages and sums",
                    with_commas(job.unshuffled_records())));
  }
}

class ShuffleCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.integer("--copies", "Isomorphs of each puzzle (default 1)", copies_, 1);
    flags.integer("--seed", "Another seed gives other isomorphs (default 0)", seed_);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku shuffle train.csv --copies 1000 --seed 1 -o augmented.csv.zst\n"
           "  bitdoku shuffle puzzles.txt --copies 3 --columns record,copy,puzzle";
  }

  int run() override {
    options_.read.reads_stored = true;
    // Only a batch's first page of rows is made in parallel.
    if (options_.pipeline.batch_records == 0 && copies_ > 1) {
      options_.pipeline.batch_records =
          std::max<std::uint64_t>(1, ShuffleJob::kRowsPerPage * 3 / 4 / copies_);
    }
    Run run(options_);
    run.add_table(copy_table());
    ShuffleJob job(options_.solver, options_.timeout_seconds, copies_, seed_);
    run.execute(job);
    report_exceptions(job, run.report);
    return run.finish();
  }

 private:
  CommonOptions options_;
  std::uint64_t copies_ = 1;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_shuffle_command() { return std::make_unique<ShuffleCommand>(); }

}  // namespace bitdoku::cli
