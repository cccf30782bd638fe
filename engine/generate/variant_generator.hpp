// New puzzles of other sizes and variants, each with exactly one solution. See docs/generating.md.
//
// A request defines an endless row of puzzles, numbered from 0. Each is the first of its own
// attempts that meets the request, and so depends on nothing but the request and its number.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/symmetry.hpp"
#include "generate/any_grid.hpp"
#include "generate/generator.hpp"
#include "generate/reduction.hpp"

namespace bitdoku::engine {

enum class Variant : std::uint8_t {
  kClassic,
  kDiagonal,
  kJigsaw,
  kKiller,
  kSandwich,
  kThermo,
  kKropki,
};

inline constexpr std::array<std::string_view, 7> kVariantNames = {
    "classic", "diagonal", "jigsaw", "killer", "sandwich", "thermo", "kropki"};

struct VariantRequest {
  Shape shape;  // a jigsaw starts from these boxes
  Variant variant = Variant::kClassic;
  std::uint64_t seed = 0;
  Symmetry symmetry = Symmetry::kNone;
  std::optional<Range> clues;  // the number of givens; by default, as few as is quick to prove
  std::optional<std::uint64_t> patience;  // attempts at one puzzle; by default, some seconds' worth

  // Throws Error if it is plain that no puzzle can meet the request.
  void check() const;
};

struct NewVariant {
  Puzzle puzzle;
  Cells solution;
};

// One for each thread.
class VariantGenerator {
 public:
  VariantGenerator(const VariantRequest& request, const SolverChoice& choice);

  // The `count` puzzles from number `first`. Throws Error if it runs out of patience.
  std::vector<NewVariant> make(std::uint64_t first, std::size_t count);

 private:
  Reduction start(std::uint64_t number, std::uint64_t attempt) const;
  bool meets_request(Reduction& reduction);

  VariantRequest request_;
  Rules shared_rules_;
  GridDrawer drawer_;
  std::vector<Orbit> orbits_;
  Solver solver_;
};

}  // namespace bitdoku::engine
