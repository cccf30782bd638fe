// What the benchmarks of the later stages start from, and what all of them are checked by.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "corpus.hpp"
#include "operations/jobs/solve_job.hpp"
#include "writers/columns.hpp"
#include "writers/table_sink.hpp"

namespace bitdoku::bench {

using namespace engine;
using namespace io;
using namespace ops;

// What the pipeline puts in a batch of cheap records.
inline constexpr std::size_t kBatchRecords = 2048;

// A wrong result ends the program, so that no time is reported for it.
inline void require(bool is_right, std::string_view what) {
  if (!is_right) throw Error(std::string(what) + ": a wrong result");
}

// As `bitdoku solve` writes it.
inline Table solve_table() {
  return {.columns = {puzzle_column(), solution_column(), status_column()},
          .default_columns = {"puzzle", "solution", "status"},
          .answer = solution_column()};
}

// The corpus's first puzzles, as the job leaves them.
inline Batch solved_batch(const Corpus& corpus) {
  Batch batch;
  batch.origin = std::make_shared<Origin>();
  for (std::size_t index = 0; index < std::min(kBatchRecords, corpus.puzzles.size()); ++index) {
    batch.puzzles.push_back(corpus.puzzles[index]);
    batch.kinds.push_back(RecordKind::kClassic);
    batch.positions.push_back({});
  }
  SolveJob({}, kProveUnique).run(batch);
  return batch;
}

// A corpus's first puzzles, with room for their answers.
class SolverRun {
 public:
  SolverRun(const Corpus& corpus, std::size_t count)
      : corpus_(corpus), outcomes_(count), solutions_(count) {}

  void solve(Solver& solver) {
    solver.solve(std::span(corpus_.puzzles).first(outcomes_.size()), kProveUnique, outcomes_,
                 solutions_);
  }

  // The latest solve().
  void check() const {
    for (std::size_t index = 0; index < outcomes_.size(); ++index) {
      const Outcome& outcome = outcomes_[index];
      require(outcome == corpus_.outcomes[index], corpus_.name);
      require(outcome.count != 1 || solutions_[index] == corpus_.solutions[index], corpus_.name);
    }
  }

 private:
  const Corpus& corpus_;
  std::vector<Outcome> outcomes_;
  std::vector<Grid> solutions_;
};

}  // namespace bitdoku::bench
