// The textbook solver, and the reference for all the others: take the first empty cell, try its
// digits in ascending order, go on if the digit is safe, and undo.
#include <algorithm>

#include "solvers/digits.hpp"
#include "solvers/engine.hpp"
#include "solvers/sums.hpp"

namespace bitdoku::engine {
namespace {

class Backtracking {
 public:
  Backtracking(const Puzzle& puzzle, const Layout& layout, Tally& tally)
      : puzzle_(puzzle), layout_(layout), tally_(tally), cells_(puzzle.givens) {}

  void fill_from(int cell) {
    if (!tally_.budget().spend_node()) return;
    while (cell < layout_.shape.cells() && cells_[cell] != 0) ++cell;
    if (cell == layout_.shape.cells()) {
      tally_.add(cells_);
      return;
    }
    for (const int digit : Digits(puzzle_.allowed(cell))) {
      cells_[cell] = static_cast<std::uint8_t>(digit);
      if (is_safe(cell)) fill_from(cell + 1);
      cells_[cell] = 0;
      if (tally_.is_closed()) return;
    }
  }

 private:
  bool is_safe(int cell) const {
    for (const int peer : layout_.peers_of[cell]) {
      if (cells_[peer] == cells_[cell]) return false;
    }
    const Rules& rules = puzzle_.rules;
    for (const int group : layout_.groups_of[cell]) {
      const int cage = group - layout_.unit_count;
      if (cage >= 0 && !may_add_up(rules.cages[cage], rules.shape, cells_)) return false;
    }
    const int side = rules.shape.side;
    return std::ranges::all_of(rules.sandwiches, [&](const Sandwich& sandwich) {
      const int line = sandwich.is_row ? cell / side : cell % side;
      return sandwich.index != line || may_add_up(sandwich, rules.shape, cells_);
    });
  }

  const Puzzle& puzzle_;
  const Layout& layout_;
  Tally& tally_;
  Cells cells_;
};

class BacktrackEngine final : public Engine {
 public:
  bool takes_sums() const override { return true; }

  void search(const Puzzle& puzzle, const Layout& layout, Tally& tally) override {
    Backtracking(puzzle, layout, tally).fill_from(0);
  }

  // Solutions come in ascending order, so the first was the smallest.
  void descend(const Puzzle&, const Layout&, Cells&, Budget&) override {}
};

}  // namespace

std::unique_ptr<Engine> make_backtrack_engine() { return std::make_unique<BacktrackEngine>(); }

}  // namespace bitdoku::engine
