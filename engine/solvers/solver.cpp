#include "solvers/solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "solvers/digits.hpp"
#include "solvers/engine.hpp"
#include "solvers/sums.hpp"

namespace bitdoku::engine {
namespace {

std::unique_ptr<Engine> make_engine(EngineKind kind) {
  switch (kind) {
    case EngineKind::kBacktrack: return make_backtrack_engine();
    case EngineKind::kDlx: return make_dlx_engine();
    case EngineKind::kColoring: return make_coloring_engine();
    default: return make_propagate_engine();
  }
}

bool has_stated_sums(const Rules& rules) {
  return !rules.sandwiches.empty() ||
         std::ranges::any_of(rules.cages, [](const Cage& cage) { return cage.sum != 0; });
}

[[noreturn]] void refuse(EngineKind engine, std::string_view what) {
  throw Error(fmt::format("the {} engine cannot take {}; the propagate and backtrack engines can",
                          kEngineNames[static_cast<std::size_t>(engine)], what));
}

// What the kernel would have to take.
std::string_view beyond_classic(const Rules& rules) {
  if (!rules.shape.has_boxes()) return "Latin squares";
  if (rules.shape != Shape{}) return "grids other than 9x9 with 3x3 boxes";
  if (!rules.cages.empty()) return "Killer cages";
  return rules.sandwiches.empty() ? "diagonals" : "Sandwich sums";
}

// Some engines would take for ever to reach a contradiction in the last row.
bool is_plainly_unsolvable(const Puzzle& puzzle, const Layout& layout) {
  const Shape& shape = layout.shape;
  const Cells& givens = puzzle.givens;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (givens[cell] > shape.side || puzzle.allowed(cell) == 0) return true;
  }
  const std::vector<DigitSet> given_in = digits_in_groups(layout, givens);
  for (int group = 0; group < layout.group_count(); ++group) {
    const auto is_given = [&](int cell) { return givens[cell] != 0; };
    if (std::ranges::count_if(layout.groups[group], is_given) > size_of(given_in[group]))
      return true;
  }
  for (int cell = 0; cell < shape.cells(); ++cell) {
    DigitSet open = puzzle.allowed(cell);
    for (const int group : layout.groups_of[cell]) open &= ~given_in[group];
    if (givens[cell] == 0 && open == 0) return true;
  }
  const auto adds_up = [&](const auto& clue) { return may_add_up(clue, shape, givens); };
  return !std::ranges::all_of(puzzle.rules.cages, adds_up) ||
         !std::ranges::all_of(puzzle.rules.sandwiches, adds_up);
}

CandidateSet candidates_of(const Puzzle& puzzle) {
  CandidateSet set{};
  for (int cell = 0; cell < kCells; ++cell) {
    if (puzzle.givens[cell] > kSide) continue;
    set.add(cell, static_cast<unsigned>(puzzle.allowed(cell)) & CandidateSet::kAllDigits);
  }
  return set;
}

}  // namespace

struct Solver::Engines {
  SolverChoice choice;
  std::unique_ptr<Kernel> made_kernel;
  std::unique_ptr<Engine> made_engine;
  std::optional<Layout> layout;
  Effort engine_effort;

  // The puzzles of the current call that go to the kernel.
  std::vector<std::size_t> root_puzzles;
  std::vector<CandidateSet> roots;
  std::vector<Outcome> root_outcomes;
  std::vector<Grid> root_solutions;

  Kernel& kernel() {
    if (!made_kernel) made_kernel = make_kernel(choice.isa);
    return *made_kernel;
  }

  Engine& engine_for(const Rules& rules) {
    if (choice.engine == EngineKind::kBitslice) refuse(choice.engine, beyond_classic(rules));
    if (!made_engine) made_engine = make_engine(choice.engine);
    if (!made_engine->takes_sums() && has_stated_sums(rules)) {
      refuse(choice.engine, rules.sandwiches.empty() ? "Killer sums" : "Sandwich sums");
    }
    return *made_engine;
  }

  // Sets aside the kernel's puzzles, and calls `search` with the index of each of the others.
  template <class Search>
  void share_out(std::span<const Puzzle* const> puzzles, const Search& search) {
    root_puzzles.clear();
    roots.clear();
    for (std::size_t index = 0; index < puzzles.size(); ++index) {
      if (choice.uses_kernel() && puzzles[index]->rules.is_classic()) {
        root_puzzles.push_back(index);
        roots.push_back(candidates_of(*puzzles[index]));
      } else {
        search(index);
      }
    }
    root_outcomes.resize(roots.size());
  }

  // `solution` is null where none is wanted.
  Outcome search(const Puzzle& puzzle, const Goal& goal, Cells* solution,
                 Tally::Visitor visit = {}) {
    Engine& engine = engine_for(puzzle.rules);
    if (!layout || !layout->fits(puzzle.rules)) layout.emplace(puzzle.rules);
    if (is_plainly_unsolvable(puzzle, *layout)) return {0, false};

    Budget budget(goal.timeout_seconds);
    Tally tally(goal.limit, budget, std::move(visit));
    engine.search(puzzle, *layout, tally);
    if (solution != nullptr && tally.count() > 0) {
      *solution = tally.smallest();
      const bool saw_all = tally.count() < goal.limit;
      if (goal.wanted == Wanted::kSmallestSolution && !saw_all) {
        engine.descend(puzzle, *layout, *solution, budget);
      }
    }
    engine_effort.nodes += budget.nodes();
    return {tally.count(), budget.is_spent()};
  }
};

Solver::Solver(const SolverChoice& choice) : engines_(new Engines{.choice = choice}) {}
Solver::~Solver() = default;

void Solver::solve(std::span<const Grid> puzzles, const Goal& goal, std::span<Outcome> outcomes,
                   std::span<Grid> solutions) {
  if (puzzles.empty()) return;
  if (engines_->choice.uses_kernel()) {
    engines_->kernel().solve(puzzles, goal, outcomes, solutions);
    return;
  }
  const bool wants_solution = goal.wanted != Wanted::kCountOnly;
  Puzzle puzzle;
  Cells solution;
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    puzzle.givens.assign(puzzles[index].begin(), puzzles[index].end());
    outcomes[index] = engines_->search(puzzle, goal, wants_solution ? &solution : nullptr);
    if (wants_solution && outcomes[index].count > 0) {
      std::ranges::copy(solution, solutions[index].begin());
    }
  }
}

void Solver::solve(std::span<const Puzzle* const> puzzles, const Goal& goal,
                   std::span<Outcome> outcomes, std::span<Cells> solutions) {
  Engines& engines = *engines_;
  const bool wants_solution = goal.wanted != Wanted::kCountOnly;
  engines.share_out(puzzles, [&](std::size_t index) {
    outcomes[index] =
        engines.search(*puzzles[index], goal, wants_solution ? &solutions[index] : nullptr);
  });
  if (engines.roots.empty()) return;

  engines.root_solutions.resize(wants_solution ? engines.roots.size() : 0);
  engines.kernel().solve(engines.roots, goal, engines.root_outcomes, engines.root_solutions);
  for (std::size_t root = 0; root < engines.roots.size(); ++root) {
    const std::size_t index = engines.root_puzzles[root];
    outcomes[index] = engines.root_outcomes[root];
    if (wants_solution && outcomes[index].count > 0) {
      const Grid& solution = engines.root_solutions[root];
      solutions[index].assign(solution.begin(), solution.end());
    }
  }
}

void Solver::enumerate(std::span<const Puzzle* const> puzzles, const Goal& goal,
                       std::span<Outcome> outcomes, const Visitor& visit) {
  Engines& engines = *engines_;
  engines.share_out(puzzles, [&](std::size_t index) {
    const auto pass_on = [&](std::span<const std::uint8_t> solution) { visit(index, solution); };
    outcomes[index] = engines.search(*puzzles[index], goal, nullptr, pass_on);
  });
  if (engines.roots.empty()) return;

  engines.kernel().enumerate(
      engines.roots, goal, engines.root_outcomes,
      [&](std::size_t root, const Grid& solution) { visit(engines.root_puzzles[root], solution); });
  for (std::size_t root = 0; root < engines.roots.size(); ++root) {
    outcomes[engines.root_puzzles[root]] = engines.root_outcomes[root];
  }
}

Effort Solver::effort() const {
  Effort effort = engines_->engine_effort;
  if (engines_->made_kernel) effort += engines_->made_kernel->effort();
  return effort;
}

}  // namespace bitdoku::engine
