#include "validation/divergence.hpp"

#include <algorithm>

namespace bitdoku::engine {
namespace {

Grid& givens_of(Grid& puzzle) { return puzzle; }
Cells& givens_of(Puzzle& puzzle) { return puzzle.givens; }

void count(Solver& solver, const std::vector<Grid>& puzzles, const Goal& goal,
           std::span<Outcome> outcomes) {
  solver.solve(puzzles, goal, outcomes, std::span<Grid>());
}

void count(Solver& solver, const std::vector<Puzzle>& puzzles, const Goal& goal,
           std::span<Outcome> outcomes) {
  std::vector<const Puzzle*> pointers;
  pointers.reserve(puzzles.size());
  for (const Puzzle& puzzle : puzzles) pointers.push_back(&puzzle);
  solver.solve(pointers, goal, outcomes, std::span<Cells>());
}

// The second smallest solution is the one that agrees longest with the smallest. So copy the first
// n cells of the smallest into the puzzle, and bisect for the largest n that still leaves two
// solutions.
struct Bisection {
  std::size_t puzzle;
  int several;  // this many copied cells leave several solutions
  int one;      // and this many leave one
  int probe = 0;

  // Copying a given changes nothing, so only blanks are probed. False once the answer is `several`.
  bool choose_probe(std::span<const std::uint8_t> givens) {
    while (givens[several] != 0) ++several;
    while (givens[one - 1] != 0) --one;
    probe = (several + one) / 2;
    return one - several > 1;
  }
};

template <class AnyPuzzle, class Solution>
std::vector<std::optional<int>> bisect(Solver& solver, std::span<const AnyPuzzle> puzzles,
                                       std::span<const Solution> smallest, double timeout_seconds) {
  std::vector<std::optional<int>> cells(puzzles.size());
  std::vector<Bisection> open;
  open.reserve(puzzles.size());
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    open.push_back({index, 0, static_cast<int>(smallest[index].size())});
  }

  std::vector<AnyPuzzle> probes;
  std::vector<Bisection> probing;
  std::vector<Outcome> outcomes;
  while (!open.empty()) {
    probes.clear();
    probing.clear();
    for (Bisection& search : open) {
      AnyPuzzle probe = puzzles[search.puzzle];
      if (!search.choose_probe(givens_of(probe))) {
        cells[search.puzzle] = search.several;
        continue;
      }
      std::copy_n(smallest[search.puzzle].begin(), search.probe, givens_of(probe).begin());
      probes.push_back(std::move(probe));
      probing.push_back(search);
    }
    outcomes.resize(probes.size());
    count(solver, probes, {2, Wanted::kCountOnly, timeout_seconds}, outcomes);

    open.clear();
    for (std::size_t index = 0; index < probing.size(); ++index) {
      if (outcomes[index].timed_out) continue;
      Bisection& search = open.emplace_back(probing[index]);
      (outcomes[index].count > 1 ? search.several : search.one) = search.probe;
    }
  }
  return cells;
}

}  // namespace

std::vector<std::optional<int>> find_divergences(Solver& solver, std::span<const Grid> puzzles,
                                                 std::span<const Grid> smallest,
                                                 double timeout_seconds) {
  return bisect(solver, puzzles, smallest, timeout_seconds);
}

std::vector<std::optional<int>> find_divergences(Solver& solver, std::span<const Puzzle> puzzles,
                                                 std::span<const Cells> smallest,
                                                 double timeout_seconds) {
  return bisect(solver, puzzles, smallest, timeout_seconds);
}

}  // namespace bitdoku::engine
