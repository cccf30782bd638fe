#include "solvers/engine.hpp"

#include "solvers/digits.hpp"

namespace bitdoku::engine {

// Cell by cell: while some solution has a lower digit here, move to it; then fix the cell.
void Engine::descend(const Puzzle& puzzle, const Layout& layout, Cells& solution, Budget& budget) {
  const int cells = layout.shape.cells();
  Puzzle narrowed = puzzle;
  narrowed.pencilmarks.resize(cells, layout.shape.all_digits());
  for (int cell = 0; cell < cells && budget.check_clock(); ++cell) {
    DigitSet open = narrowed.allowed(cell);
    for (const int peer : layout.peers_of[cell]) {
      if (narrowed.givens[peer] != 0) open &= ~only(narrowed.givens[peer]);
    }
    while ((open &= digits_below(solution[cell])) != 0) {
      narrowed.pencilmarks[cell] = open;
      Tally lower(1, budget);
      search(narrowed, layout, lower);
      if (lower.count() == 0) break;
      solution = lower.smallest();
    }
    narrowed.givens[cell] = solution[cell];
    narrowed.pencilmarks[cell] = only(solution[cell]);
  }
}

}  // namespace bitdoku::engine
