// The one-puzzle 9x9 solver: a whole search node in six vectors. See docs/single.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "bitslice/kernel.hpp"

namespace bitdoku::engine {

// For short searches. It has no restarts, clock or interruption: it gives up instead, and leaves
// the puzzle to the kernel. Make one for each thread, and reuse it.
class SingleSolver {
 public:
  virtual ~SingleSolver() = default;

  // The count and the solution, as Kernel::solve gives them; or nothing, if that would take more
  // than `most_nodes`. `goal.timeout_seconds` is ignored.
  virtual std::optional<std::uint64_t> solve(const Grid& puzzle, const Goal& goal,
                                             std::uint64_t most_nodes, Grid& solution) = 0;
  virtual std::optional<std::uint64_t> solve(const CandidateSet& root, const Goal& goal,
                                             std::uint64_t most_nodes, Grid& solution) = 0;

  virtual std::uint64_t nodes() const = 0;  // propagated so far
};

// Both throw Error if `isa` is not among supported_isas().
std::unique_ptr<SingleSolver> make_single_solver(Isa isa);

// A Kernel that gives few puzzles to a SingleSolver, and many or long searches to the lanes.
std::unique_ptr<Kernel> make_adaptive_kernel(Isa isa);

}  // namespace bitdoku::engine
