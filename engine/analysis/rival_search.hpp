#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "core/bytes.hpp"
#include "core/candidate_set.hpp"
#include "core/search.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::engine {

// Collects the question "has this a solution?" from many puzzles, so that the answers share the
// kernel's lanes. One for each thread.
class RivalSearch {
 public:
  // Lanes go idle as each round ends. With this many roots that wastes about a tenth of them.
  static constexpr std::size_t kGoodRound = 8192;

  explicit RivalSearch(const SolverChoice& choice, double timeout_seconds = 0);

  void add(const CandidateSet& root) { roots_.push_back(root); }
  std::size_t size() const { return roots_.size(); }

  // Answers what was added since the last call, in order, each with a count of 0 or 1.
  std::span<const Outcome> run();

 private:
  void run_without_kernel();

  Goal goal_;
  std::unique_ptr<Kernel> kernel_;
  std::unique_ptr<Solver> other_engine_;
  RawVector<CandidateSet> roots_;
  RawVector<Outcome> outcomes_;
};

}  // namespace bitdoku::engine
