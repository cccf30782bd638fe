// The bit-sliced 9x9 solver: one search node in each bit of a vector. See docs/kernel.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/candidate_set.hpp"
#include "core/grid.hpp"
#include "core/search.hpp"

namespace bitdoku::engine {

enum class Isa : std::uint8_t { kPortable, kAvx2, kAvx512 };

std::string_view name_of(Isa isa);  // "portable", "avx2", "avx512"
std::optional<Isa> isa_named(std::string_view name);

// Those that this build has and this CPU runs, fastest last.
std::vector<Isa> supported_isas();

// Holds the planes and the search stacks: make one for each thread, and reuse it.
//
// Any input is safe. A puzzle with clashing givens or a cell above 9 has no solution, and affects
// no other. Nothing is read or written outside the spans.
class Kernel {
 public:
  using Visitor = std::function<void(std::size_t root, const Grid& solution)>;

  virtual ~Kernel() = default;

  // An outcome for each puzzle. `solutions` is as long, or empty under Wanted::kCountOnly; an
  // element is unspecified where the puzzle has no solution.
  virtual void solve(std::span<const Grid> puzzles, const Goal& goal, std::span<Outcome> outcomes,
                     std::span<Grid> solutions) = 0;
  virtual void solve(std::span<const CandidateSet> roots, const Goal& goal,
                     std::span<Outcome> outcomes, std::span<Grid> solutions) = 0;

  // Visits every solution that is counted, in no particular order. `goal.wanted` is ignored.
  virtual void enumerate(std::span<const CandidateSet> roots, const Goal& goal,
                         std::span<Outcome> outcomes, const Visitor& visit) = 0;

  virtual Effort effort() const = 0;
};

// Throws Error if `isa` is not among supported_isas().
std::unique_ptr<Kernel> make_kernel(Isa isa);

}  // namespace bitdoku::engine
