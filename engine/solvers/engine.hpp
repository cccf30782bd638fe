// The interface of the engines that take any size. See docs/engines.md.
#pragma once

#include <memory>

#include "core/rules.hpp"
#include "solvers/layout.hpp"
#include "solvers/tally.hpp"

namespace bitdoku {

// An engine keeps its memory from one puzzle to the next. It is given only puzzles whose givens
// break no rule.
class Engine {
 public:
  virtual ~Engine() = default;

  // Whether it knows Killer and Sandwich sums.
  virtual bool takes_sums() const = 0;

  // Adds each solution to the tally once, until the tally is closed.
  virtual void search(const Puzzle& puzzle, const Layout& layout, Tally& tally) = 0;

  // Turns the smallest solution that search() has just found into the smallest of all.
  virtual void descend(const Puzzle& puzzle, const Layout& layout, Cells& solution, Budget& budget);
};

std::unique_ptr<Engine> make_backtrack_engine();

}  // namespace bitdoku
