#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "generate/generator.hpp"
#include "generate/variant_generator.hpp"
#include "operations/run/context.hpp"

namespace bitdoku::ops {

struct GenerateRequest : Request {
  static constexpr std::uint64_t kMostPuzzles = 1'000'000'000'000'000;

  std::uint64_t count = 1;
  engine::PuzzleRequest puzzles;

  // Other sizes and variants take only the seed, the symmetry and the clues from `puzzles`.
  Shape shape;
  engine::Variant variant = engine::Variant::kClassic;
  std::optional<std::uint64_t> attempts;  // in place of the default, which depends on those two
};

// "24" or "22-26"; for a rating also "x-wing" or "hidden-single-3". Each throws Error.
engine::Range parse_clues(std::string_view text);
engine::Range parse_rating(std::string_view text);

// Rows: puzzle, solution, status, clues, rules, er, ep, ed, grade. If it gives up, it throws after
// writing what it has.
Summary generate(const GenerateRequest& request, const Context& context);

}  // namespace bitdoku::ops
