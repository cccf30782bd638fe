// The interface of the engines that take any size. See docs/engines.md.
#pragma once

#include <cstdint>
#include <memory>

#include "core/rules.hpp"
#include "solvers/layout.hpp"
#include "solvers/tally.hpp"

namespace bitdoku::engine {

// An engine keeps its memory from one puzzle to the next. It is given only puzzles whose givens
// break no rule.
class Engine {
 public:
  virtual ~Engine() = default;

  // Whether it knows Killer and Sandwich sums.
  virtual bool takes_sums() const = 0;

  // Adds each solution to the tally once, until the tally is closed.
  virtual void search(const Puzzle& puzzle, const Layout& layout, Tally& tally) = 0;

  // Follows a search() of the same puzzle, and turns the smallest solution that it found into the
  // smallest of all.
  virtual void descend(const Puzzle& puzzle, const Layout& layout, Cells& solution, Budget& budget);
};

std::unique_ptr<Engine> make_backtrack_engine();
std::unique_ptr<Engine> make_dlx_engine();
std::unique_ptr<Engine> make_coloring_engine();

// How many dead ends in a row the `propagate` engine puts up with.
struct Patience {
  std::int64_t first = 100;           // before it starts a subtree again for the first time
  std::int64_t before_oracle = 3000;  // in one attempt, before CaDiCaL gets a turn
};

std::unique_ptr<Engine> make_propagate_engine(const Patience& patience = {});

}  // namespace bitdoku::engine
