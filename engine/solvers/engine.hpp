// The back ends that take any size, and one puzzle at a time. See docs/engines.md.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "core/rules.hpp"
#include "solvers/backend.hpp"
#include "solvers/layout.hpp"
#include "solvers/solution_counter.hpp"

namespace bitdoku::engine {

// Supplies limits, timeouts, the check of the givens and the smallest solution around a search.
class Engine : public Backend {
 public:
  void solve(std::span<const Puzzle* const> puzzles, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Cells> solutions) final;
  void enumerate(std::span<const Puzzle* const> puzzles, const Goal& goal,
                 std::span<Outcome> outcomes, const Solver::Visitor& visit) final;
  Effort effort() const final { return effort_; }

 private:
  // Called whenever the rules change. The layout lasts until the next call.
  virtual void prepare(const Layout& /*layout*/) {}

  // Adds each solution to the counter once, until that is closed. The givens break no rule.
  virtual void search(const Puzzle& puzzle, const Layout& layout, SolutionCounter& counter) = 0;

  // Follows a search() of the same puzzle, and turns the smallest solution that it found into the
  // smallest of all.
  virtual void find_smallest(const Puzzle& puzzle, const Layout& layout, Cells& solution,
                             Budget& budget);

  void adopt(const Rules& rules);
  Outcome solve_one(const Puzzle& puzzle, const Goal& goal, Cells* solution,
                    SolutionCounter::Visitor visit = {});

  std::optional<Layout> layout_;
  Effort effort_;
};

// For BackendEntry::make.
template <class AnyEngine>
std::unique_ptr<Backend> make_engine(Isa /*isa*/) {
  return std::make_unique<AnyEngine>();
}

// How many dead ends in a row the `propagate` engine puts up with.
struct RestartLimits {
  std::int64_t first = 100;        // before it starts a subtree again for the first time
  std::int64_t before_sat = 3000;  // in one attempt, before CaDiCaL gets a turn
};

std::unique_ptr<Engine> make_propagate_engine(const RestartLimits& limits);

}  // namespace bitdoku::engine
