#include <memory>

#include "commands/command.hpp"
#include "jobs/solve_job.hpp"
#include "run.hpp"
#include "shim.hpp"
#include "writers/columns.hpp"

namespace bitdoku::cli {
namespace {

Value count_of(const Row& row) {
  if (row.batch.kinds[row.record] == RecordKind::kMalformed) return {};
  return Value::integer(row.batch.outcomes[row.record].count);
}

Table count_table(std::uint64_t limit) {
  const Column exact = make_column("exact", [limit](const Row& row) {
    if (row.batch.kinds[row.record] == RecordKind::kMalformed) return Value();
    const Outcome& outcome = row.batch.outcomes[row.record];
    return Value::boolean(!outcome.timed_out && outcome.count < limit);
  });
  // With no status beside it, a count that the timeout cut short would pass for the answer.
  const Column bare_count = make_column("count", [](const Row& row) {
    return row.batch.outcomes[row.record].timed_out ? Value() : count_of(row);
  });
  return {.columns = {puzzle_column(), make_column("count", count_of), exact, status_column()},
          .default_columns = {"puzzle", "count", "exact", "status"},
          .answer = bare_count};
}

class CountCommand : public Command {
 public:
  void declare(Flags& flags) override {
    declare_limit(flags, "Stop counting at N", limit_);
    options_.declare_all(flags);
  }

  std::string examples() const override {
    return "  bitdoku count puzzles.txt\n"
           "  bitdoku count --limit 0 --timeout 10 --to line sparse.txt";
  }

  int run() override {
    const std::uint64_t limit = limit_.value_or(kDefaultLimit);
    SolveJob job(options_.solver, {limit, Wanted::kCountOnly, options_.timeout_seconds});
    Run run(options_);
    std::erase(run.bad_statuses, Status::kUnsolvable);  // 0 is a count like any other
    run.add_table(count_table(limit));
    run.execute(job);
    return run.finish();
  }

 private:
  CommonOptions options_;
  std::optional<std::uint64_t> limit_;
};

}  // namespace

std::unique_ptr<Command> make_count_command() { return std::make_unique<CountCommand>(); }

}  // namespace bitdoku::cli
