// The one door to every engine: it sends each puzzle to the engine that the user chose.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "bitslice/kernel.hpp"
#include "core/rules.hpp"
#include "core/search.hpp"

namespace bitdoku::engine {

enum class EngineKind : std::uint8_t {
  kAuto,
  kBitslice,
  kBacktrack,
  kDlx,
  kColoring,
  kPropagate,
  kLanes
};

inline constexpr std::array<std::string_view, 7> kEngineNames = {
    "auto", "bitslice", "backtrack", "dlx", "coloring", "propagate", "lanes"};

struct SolverChoice {
  EngineKind engine = EngineKind::kAuto;  // the first of bitslice, lanes and propagate that will do
  Isa isa = supported_isas().back();

  bool uses_kernel() const {
    return engine == EngineKind::kAuto || engine == EngineKind::kBitslice ||
           engine == EngineKind::kLanes;
  }

  // The engine that takes a puzzle, which is never kAuto.
  EngineKind engine_for(const Rules& rules) const;
};

// One for each thread. A method throws Error, naming an engine that would do, if the chosen one
// cannot take a puzzle's rules.
class Solver {
 public:
  using Visitor = std::function<void(std::size_t puzzle, std::span<const std::uint8_t> solution)>;

  explicit Solver(const SolverChoice& choice);
  ~Solver();

  // As Kernel::solve.
  void solve(std::span<const Grid> puzzles, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Grid> solutions);

  // The same for any rules. Puzzles that share their rules are solved together.
  void solve(std::span<const Puzzle* const> puzzles, const Goal& goal, std::span<Outcome> outcomes,
             std::span<Cells> solutions);

  // As Kernel::enumerate.
  void enumerate(std::span<const Puzzle* const> puzzles, const Goal& goal,
                 std::span<Outcome> outcomes, const Visitor& visit);

  Effort effort() const;

 private:
  struct Backends;
  std::unique_ptr<Backends> backends_;
};

}  // namespace bitdoku::engine
