// What one pass of the search is given, and the memory that its parts take turns to use.
#pragma once

#include "bitslice/branching.hpp"
#include "bitslice/grids.hpp"

namespace bitdoku::engine::BITDOKU_BUILD {

// Roots, as grids or as candidate sets, and where their answers go.
struct Task {
  std::span<const Grid> grids;
  std::span<const CandidateSet> sets;
  std::uint64_t limit = 1;

  std::span<Outcome> outcomes;
  std::span<double> seconds_left;          // empty if there is no timeout
  std::span<Grid> solutions;               // if not empty, gets a solution of each root
  const Kernel::Visitor* visit = nullptr;  // if not null, gets every solution
  std::size_t first_visited = 0;           // what `visit` calls root 0

  std::size_t size() const { return outcomes.size(); }
  bool has_marks() const { return !sets.empty(); }
  bool has_timeout() const { return !seconds_left.empty(); }
  bool wants_solutions() const { return visit != nullptr || !solutions.empty(); }

  Task part(std::size_t first, std::size_t count) const {
    const auto cut = [=](auto span) { return span.empty() ? span : span.subspan(first, count); };
    return {cut(grids),        cut(sets),      limit, cut(outcomes),
            cut(seconds_left), cut(solutions), visit, first_visited + first};
  }

  void deliver(std::size_t root, const Grid& solution) const {
    if (visit != nullptr) {
      (*visit)(first_visited + root, solution);
    } else {
      solutions[root] = solution;
    }
  }
};

// Where to branch.
enum class Rule : std::uint8_t {
  kBest,           // whichever suits the pace of the search
  kNarrowestBand,  // for the largest trees
  kFirstCell,      // meets the solutions in ascending order
  kLearned,        // where branches have failed most often
};

// Nothing here lasts from one round to the next, except the marks.
struct Workspace {
  Board board;
  CellValues values;
  Grid grids[kLanes];
  PencilMarks marks;
  bool marks_match_lanes;
  Effort effort;
};

}  // namespace bitdoku::engine::BITDOKU_BUILD
