#include "operations/solve.hpp"

#include "operations/jobs/all_solutions_job.hpp"
#include "operations/jobs/solve_job.hpp"
#include "operations/run/run.hpp"

namespace bitdoku::ops {
namespace {

Column listed_solution_column() {
  return make_column("solution", ColumnType::kGrid, [](const Row& row) {
    const auto cells = AllSolutionsJob::solution_in_row(row.batch, row.index);
    return cells.empty() ? Value() : Value::cells(row.batch, row.record, cells);
  });
}

Table solved_table(const Column& solution) {
  return {.columns = {puzzle_column(), solution, status_column(), io::rules_column()},
          .default_columns = {"puzzle", "solution", "status"},
          .answer = solution};
}

}  // namespace

Goal SolveRequest::goal() const {
  return solutions == Solutions::kFirst ? Goal{1, Wanted::kAnySolution, timeout_seconds}
                                        : Goal{2, Wanted::kSmallestSolution, timeout_seconds};
}

Summary solve(const SolveRequest& request, const Context& context) {
  Run run(request, context);
  if (request.solutions == SolveRequest::Solutions::kAll) {
    run.add_table(solved_table(listed_solution_column()));
    AllSolutionsJob job(request.solver, request.limit, request.timeout_seconds);
    return run.execute(job);
  }
  run.add_table(solved_table(solution_column()));
  SolveJob job(request.solver, request.goal());
  return run.execute(job);
}

}  // namespace bitdoku::ops
