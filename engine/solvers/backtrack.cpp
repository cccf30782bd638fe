// The textbook solver, and the reference for all the others: take the first empty cell, try its
// digits in ascending order, go on if the digit is safe, and undo. It uses the
// checks of the constraints, and none of their propagators.
#include <algorithm>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "solvers/engine.hpp"

namespace bitdoku::engine {
namespace {

class Backtracking {
 public:
  Backtracking(const Puzzle& puzzle, const Layout& layout, SolutionCounter& counter)
      : puzzle_(puzzle),
        layout_(layout),
        counter_(counter),
        cells_(puzzle.givens),
        clues_of_(cells_.size()) {
    for (const Clue& clue : layout.clues) {
      for (const int cell : clue.cells) clues_of_[cell].push_back(&clue);
    }
  }

  void fill_from(int cell) {
    if (!counter_.budget().spend_node()) return;
    while (cell < layout_.shape.cells() && cells_[cell] != 0) ++cell;
    if (cell == layout_.shape.cells()) {
      counter_.add(cells_);
      return;
    }
    for (const int digit : Digits(puzzle_.allowed(cell))) {
      cells_[cell] = static_cast<std::uint8_t>(digit);
      if (is_safe(cell)) fill_from(cell + 1);
      cells_[cell] = 0;
      if (counter_.is_closed()) return;
    }
  }

 private:
  bool is_safe(int cell) const {
    for (const int peer : layout_.peers_of[cell]) {
      if (cells_[peer] == cells_[cell]) return false;
    }
    return std::ranges::all_of(clues_of_[cell], [&](const Clue* clue) {
      return may_hold(*clue, layout_.shape.side, cells_);
    });
  }

  const Puzzle& puzzle_;
  const Layout& layout_;
  SolutionCounter& counter_;
  Cells cells_;
  std::vector<std::vector<const Clue*>> clues_of_;  // for each cell
};

class BacktrackEngine final : public Engine {
 public:
  void search(const Puzzle& puzzle, const Layout& layout, SolutionCounter& counter) override {
    Backtracking(puzzle, layout, counter).fill_from(0);
  }

  // Solutions come in ascending order, so the first was the smallest.
  void find_smallest(const Puzzle&, const Layout&, Cells&, Budget&) override {}
};

}  // namespace

const BackendEntry kBacktrackBackend = {.engine = EngineKind::kBacktrack,
                                        .obstacle = no_obstacle,
                                        .make = make_engine<BacktrackEngine>};

}  // namespace bitdoku::engine
