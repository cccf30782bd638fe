#pragma once

#include <memory>
#include <string>

#include "pipeline/per_thread.hpp"
#include "pipeline/slicer.hpp"
#include "pipeline/stages.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::ops {

// Making a solver takes longer than a few puzzles do, so each thread keeps one for its next run.
class BorrowedSolver {
 public:
  explicit BorrowedSolver(const engine::SolverChoice& choice);
  BorrowedSolver(const BorrowedSolver&) = delete;
  BorrowedSolver& operator=(const BorrowedSolver&) = delete;
  ~BorrowedSolver();

  engine::Solver& get() { return *solver_; }
  Effort effort() const;  // since it was borrowed

 private:
  engine::SolverChoice choice_;
  std::unique_ptr<engine::Solver> solver_;
  Effort earlier_effort_;
};

// Gives every record a status and an outcome, and a solution if the goal wants one. Jobs that start
// by solving hold one of these.
class SolveJob : public Job {
 public:
  SolveJob(const engine::SolverChoice& choice, const Goal& goal);

  void run(Batch& batch) override;

  engine::Solver& local_solver() { return solvers_.local(choice_).get(); }
  Effort effort() const;  // between runs

 private:
  void solve_classic(Batch& batch, std::size_t begin, std::size_t end);
  void solve_general(Batch& batch, std::size_t begin, std::size_t end);

  engine::SolverChoice choice_;
  Goal goal_;
  PerThread<BorrowedSolver> solvers_;
  Slicer classic_slicer_;
  Slicer general_slicer_{1};
};

// The status of a puzzle whose givens do not clash.
constexpr Status status_of(const Outcome& outcome, std::uint64_t limit) {
  if (outcome.timed_out) return Status::kUndecided;
  if (outcome.count == 1) return limit == 1 ? Status::kSolved : Status::kUnique;
  return outcome.count == 0 ? Status::kUnsolvable : Status::kMultiple;
}

// A record that is not malformed, in the general form.
Puzzle puzzle_of(const Batch& batch, std::size_t record);
const Notation& notation_of(const Batch& batch, std::size_t record);

// Why a record has no single solution to show; empty if it has.
std::string describe_problem(const Batch& batch, std::size_t record);

}  // namespace bitdoku::ops
