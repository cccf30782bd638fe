#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solvers/solver.hpp"

namespace bitdoku::engine {

// For puzzles with several solutions, given with their smallest: the first cell where the two
// smallest differ, or nothing where the time ran out. The searches of all the puzzles share the
// kernel's lanes.
std::vector<std::optional<int>> find_divergences(Solver& solver, std::span<const Grid> puzzles,
                                                 std::span<const Grid> smallest,
                                                 double timeout_seconds);
std::vector<std::optional<int>> find_divergences(Solver& solver, std::span<const Puzzle> puzzles,
                                                 std::span<const Cells> smallest,
                                                 double timeout_seconds);

}  // namespace bitdoku::engine
