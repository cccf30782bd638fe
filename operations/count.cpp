#include "operations/count.hpp"

#include "operations/jobs/solve_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {
namespace {

Value count_of(const Row& row) {
  if (row.batch.kinds[row.record] == RecordKind::kMalformed) return {};
  return Value::integer(row.batch.outcomes[row.record].count);
}

Table count_table(const CountRequest& request) {
  const Column exact = make_column("exact", ColumnType::kBoolean, [&request](const Row& row) {
    if (row.batch.kinds[row.record] == RecordKind::kMalformed) return Value();
    return Value::boolean(request.is_exact(row.batch.outcomes[row.record]));
  });
  // With no status beside it, a count that the timeout cut short would pass for the answer.
  const Column bare_count = make_column("count", ColumnType::kInteger, [](const Row& row) {
    return row.batch.outcomes[row.record].timed_out ? Value() : count_of(row);
  });
  return {.columns = {puzzle_column(), make_column("count", ColumnType::kInteger, count_of), exact,
                      status_column()},
          .default_columns = {"puzzle", "count", "exact", "status"},
          .answer = bare_count};
}

}  // namespace

Summary count(const CountRequest& request, const Context& context) {
  Run run(request, context);
  std::erase(run.bad_statuses, Status::kUnsolvable);  // 0 is a count like any other
  run.add_table(count_table(request));
  SolveJob job(request.solver, request.goal());
  return run.execute(job);
}

}  // namespace bitdoku::ops
