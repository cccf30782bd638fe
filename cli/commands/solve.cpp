#include <memory>

#include "commands/command.hpp"
#include "core/error.hpp"
#include "jobs/all_solutions_job.hpp"
#include "jobs/solve_job.hpp"
#include "run.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

Column listed_solution_column() {
  return make_column("solution", [](const Row& row) {
    const auto cells = AllSolutionsJob::solution_in_row(row.batch, row.index);
    return cells.empty() ? Value() : Value::cells(row.batch, row.record, cells);
  });
}

class SolveCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.toggle("--first", "Stop at any one solution; do not prove it unique", stops_at_first_);
    flags.toggle("--all", "A row for each solution, ascending", lists_all_);
    declare_limit(flags, "With --all, only the N smallest", limit_);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku solve puzzles.txt\n"
           "  bitdoku solve train.csv.gz --keep -o solved.jsonl.zst\n"
           "  bitdoku solve --to grid "
           "....9.2...8........2945...35.19.3......521.........4.....28..5.4......6.....6.127";
  }

  int run() override {
    if (stops_at_first_ && lists_all_) throw Error("give either --first or --all");
    if (limit_ && !lists_all_) throw Error("--limit goes with --all, or with `bitdoku count`");

    const Column solution = lists_all_ ? listed_solution_column() : solution_column();
    Run run(options_);
    run.add_table({.columns = {puzzle_column(), solution, status_column()},
                   .default_columns = {"puzzle", "solution", "status"},
                   .answer = solution});
    run.execute(*make_job());
    return run.finish();
  }

 private:
  std::unique_ptr<Job> make_job() const {
    const double timeout = options_.timeout_seconds;
    if (lists_all_) {
      return std::make_unique<AllSolutionsJob>(options_.solver, limit_.value_or(kDefaultLimit),
                                               timeout);
    }
    const Goal goal = stops_at_first_ ? Goal{1, Wanted::kAnySolution, timeout}
                                      : Goal{2, Wanted::kSmallestSolution, timeout};
    return std::make_unique<SolveJob>(options_.solver, goal);
  }

  CommonOptions options_;
  bool stops_at_first_ = false;
  bool lists_all_ = false;
  std::optional<std::uint64_t> limit_;
};

}  // namespace

std::unique_ptr<Command> make_solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace bitdoku::cli
