#include "operations/jobs/solve_job.hpp"

#include <vector>

#include <exception>

#include "solvers/conflict.hpp"

namespace bitdoku::ops {
namespace {

// The kernel needs enough puzzles to fill its lanes, unless each one is a large search by itself.
std::size_t first_slice(const engine::SolverChoice& choice, const Goal& goal) {
  return choice.uses_kernel() && goal.limit <= 2 ? 512 : 1;
}

struct SpareSolver {
  engine::SolverChoice choice;
  std::unique_ptr<engine::Solver> solver;
};

thread_local SpareSolver spare;

}  // namespace

BorrowedSolver::BorrowedSolver(const engine::SolverChoice& choice) : choice_(choice) {
  const bool fits =
      spare.solver && spare.choice.engine == choice.engine && spare.choice.isa == choice.isa;
  solver_ = fits ? std::move(spare.solver) : std::make_unique<engine::Solver>(choice);
  earlier_effort_ = solver_->effort();
}

BorrowedSolver::~BorrowedSolver() {
  // After a failure it may be in the middle of a search.
  if (std::uncaught_exceptions() == 0) spare = {choice_, std::move(solver_)};
}

Effort BorrowedSolver::effort() const {
  const Effort all = solver_->effort();
  return {all.nodes - earlier_effort_.nodes, all.lane_slots - earlier_effort_.lane_slots};
}

SolveJob::SolveJob(const engine::SolverChoice& choice, const Goal& goal)
    : choice_(choice), goal_(goal), classic_slicer_(first_slice(choice, goal)) {}

void SolveJob::run(Batch& batch) {
  batch.statuses.resize(batch.size());
  batch.outcomes.resize(batch.size());
  batch.solutions.resize(goal_.wanted == Wanted::kCountOnly ? 0 : batch.size());

  if (batch.general.size() + batch.causes.size() < batch.size()) {
    classic_slicer_.run(batch.size(),
                        [&](auto begin, auto end) { solve_classic(batch, begin, end); });
  }
  general_slicer_.run(batch.general.size(),
                      [&](auto begin, auto end) { solve_general(batch, begin, end); });
  for (const Remark& cause : batch.causes) {
    batch.statuses[cause.record] = Status::kMalformed;
    batch.outcomes[cause.record] = {};
  }
}

void SolveJob::solve_classic(Batch& batch, std::size_t begin, std::size_t end) {
  const std::size_t count = end - begin;
  const auto puzzles = std::span(batch.puzzles).subspan(begin, count);
  const auto outcomes = std::span(batch.outcomes).subspan(begin, count);
  const auto statuses = std::span(batch.statuses).subspan(begin, count);
  std::span<Grid> solutions = batch.solutions;
  if (!solutions.empty()) solutions = solutions.subspan(begin, count);

  local_solver().solve(puzzles, goal_, outcomes, solutions);
  const std::uint64_t limit = goal_.limit;
  for (std::size_t index = 0; index < count; ++index) {
    const bool clashes = outcomes[index].count == 0 && engine::has_clash(puzzles[index]);
    statuses[index] = clashes ? Status::kConflict : status_of(outcomes[index], limit);
  }
}

void SolveJob::solve_general(Batch& batch, std::size_t begin, std::size_t end) {
  const auto records = std::span(batch.general).subspan(begin, end - begin);
  std::vector<const Puzzle*> puzzles;
  puzzles.reserve(records.size());
  for (const GeneralRecord& record : records) puzzles.push_back(&record.puzzle);
  std::vector<Outcome> outcomes(records.size());
  std::vector<Cells> solutions(goal_.wanted == Wanted::kCountOnly ? 0 : records.size());
  for (std::size_t index = 0; index < solutions.size(); ++index) {
    solutions[index].swap(records[index].solution);  // for its memory
  }

  local_solver().solve(puzzles, goal_, outcomes, solutions);
  for (std::size_t index = 0; index < records.size(); ++index) {
    GeneralRecord& general = records[index];
    const Outcome& outcome = batch.outcomes[general.record] = outcomes[index];
    const bool clashes =
        outcome.count == 0 && engine::describe_conflict(general.puzzle, general.notation);
    batch.statuses[general.record] = clashes ? Status::kConflict : status_of(outcome, goal_.limit);
    if (!solutions.empty()) general.solution.swap(solutions[index]);
  }
}

Effort SolveJob::effort() const {
  Effort total;
  solvers_.for_each([&](const BorrowedSolver& solver) { total += solver.effort(); });
  return total;
}

Puzzle puzzle_of(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kGeneral) return batch.general_record(record).puzzle;
  return Puzzle::classic(batch.puzzles[record]);
}

const Notation& notation_of(const Batch& batch, std::size_t record) {
  static const Notation digits;
  return batch.kinds[record] == RecordKind::kGeneral ? batch.general_record(record).notation
                                                     : digits;
}

std::string describe_problem(const Batch& batch, std::size_t record) {
  if (batch.kinds[record] == RecordKind::kMalformed) {
    return std::string(remark_on(batch.causes, record));
  }
  if (batch.statuses.empty()) return "";
  switch (batch.statuses[record]) {
    case Status::kConflict:
      return engine::describe_conflict(puzzle_of(batch, record), notation_of(batch, record))
          .value_or("");
    case Status::kMultiple: return "it has more than one solution";
    case Status::kUnsolvable: return "no givens clash, yet no solution exists";
    case Status::kUndecided: return "the timeout ran out";
    default: return "";
  }
}

}  // namespace bitdoku::ops
