// What Solver asks of the algorithms behind it. See docs/engines.md.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "solvers/solver.hpp"

namespace bitdoku::engine {

// The methods are Solver's, but the puzzles of one call, of which there is at least one, all have
// the same rules. Givens that clash or exceed the side give a count of 0.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void solve(std::span<const Puzzle* const> puzzles, const Goal& goal,
                     std::span<Outcome> outcomes, std::span<Cells> solutions) = 0;

  // By default, makes a Puzzle of each.
  virtual void solve_grids(std::span<const Grid> puzzles, const Goal& goal,
                           std::span<Outcome> outcomes, std::span<Grid> solutions);

  virtual void enumerate(std::span<const Puzzle* const> puzzles, const Goal& goal,
                         std::span<Outcome> outcomes, const Solver::Visitor& visit) = 0;

  virtual Effort effort() const = 0;
};

struct BackendEntry {
  EngineKind engine;  // the --engine that it serves, besides `auto`

  // What it cannot take of these rules, such as "Killer sums". Empty if it takes them.
  std::string_view (*obstacle)(const Rules& rules);

  // Whether it is a good choice for so many puzzles under rules that it takes. Null for always.
  bool (*likes)(const Rules& rules, std::size_t puzzles, const Goal& goal) = nullptr;

  std::unique_ptr<Backend> (*make)(Isa isa);
};

// The obstacles of a back end that takes everything, and of one that takes only classic rules.
inline std::string_view no_obstacle(const Rules& /*rules*/) { return ""; }
std::string_view beyond_classic(const Rules& rules);

// Of a puzzle under classic rules.
CandidateSet candidates_of(const Puzzle& puzzle);

extern const BackendEntry kAdaptiveBackend;
extern const BackendEntry kBitsliceBackend;
extern const BackendEntry kLanesBackend;
extern const BackendEntry kPropagateBackend;
extern const BackendEntry kBacktrackBackend;
extern const BackendEntry kDlxBackend;
extern const BackendEntry kColoringBackend;

}  // namespace bitdoku::engine
