#include <memory>

#include "commands/command.hpp"
#include "jobs/minimize_job.hpp"
#include "run.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

// A puzzle that could not be minimized gets no value that would pass for a result.
template <class ValueOf>
Column minimized_column(std::string name, ValueOf value_of) {
  return make_column(std::move(name), [value_of](const Row& row) {
    const Grid* puzzle = MinimizeJob::minimized(row.batch, row.record);
    return puzzle != nullptr ? value_of(*puzzle, row.batch.solutions[row.record]) : Value();
  });
}

Table minimized_table() {
  const Column puzzle =
      minimized_column("puzzle", [](const Grid& grid, const Grid&) { return Value::grid(grid); });
  const Column solution =
      minimized_column("solution", [](const Grid&, const Grid& grid) { return Value::grid(grid); });
  const Column clues = minimized_column(
      "clues", [](const Grid& grid, const Grid&) { return Value::integer(count_clues(grid)); });
  return {.columns = {puzzle, solution, status_column(), clues, {"original", puzzle_column().fill}},
          .default_columns = {"puzzle", "solution"},
          .answer = puzzle};
}

class MinimizeCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.integer("--seed", "Picks the order in which givens are tried (default 0)", seed_);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku minimize easy.csv -o minimal.csv\n"
           "  bitdoku minimize --seed 7 --columns original,puzzle,clues,status grids.txt";
  }

  int run() override {
    MinimizeJob job(options_.solver, options_.timeout_seconds, seed_);
    Run run(options_);
    run.bad_statuses.push_back(Status::kMultiple);
    run.add_table(minimized_table());
    run.execute(job);
    return run.finish();
  }

 private:
  CommonOptions options_;
  std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_minimize_command() { return std::make_unique<MinimizeCommand>(); }

}  // namespace bitdoku::cli
