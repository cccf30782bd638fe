// The patterns that people solve with. See docs/analysis.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "analysis/geometry.hpp"
#include "analysis/worksheet.hpp"

namespace bitdoku::engine {

// Easiest first. When other eliminations break a pattern, what is left of it is a pattern of the
// same technique or an earlier one that removes as much. So the order of steps never changes how
// far the techniques up to any one of them get, and a rating is the same for every isomorph. A new
// technique must keep that true.
enum class Technique : std::uint8_t {
  kNone,  // the grid is full
  kNakedSingle,
  kHiddenSingle,
  kLockedCandidates,
  kNakedPair,
  kHiddenPair,
  kNakedTriple,
  kHiddenTriple,
  kNakedQuad,
  kHiddenQuad,
  kXWing,
  kSwordfish,
  kYWing,
  kXyzWing,
  kTrial,  // no pattern: see trial.hpp
};

inline constexpr std::array<std::string_view, 15> kTechniqueNames = {
    "none",        "naked-single", "hidden-single", "locked-candidates", "naked-pair",
    "hidden-pair", "naked-triple", "hidden-triple", "naked-quad",        "hidden-quad",
    "x-wing",      "swordfish",    "y-wing",        "xyz-wing",          "trial"};

constexpr std::string_view name_of(Technique technique) {
  return kTechniqueNames[static_cast<std::size_t>(technique)];
}

// One use of a technique. A single places its digit in its cell; the others remove marks.
struct Pattern {
  Technique technique = Technique::kNone;
  CellSet cells = 0;
  unsigned digits = 0;
  unsigned units = 0;           // bit u: the pattern lies in unit u
  unsigned crossing_units = 0;  // of locked candidates and fish: the units that lose the digit
  int pivot = -1;               // of a wing: the one of its cells that sees the other two

  CellSet losers = 0;  // each of these cells has one of `lost_digits` or more, and loses them
  unsigned lost_digits = 0;

  bool is_single() const { return technique <= Technique::kHiddenSingle; }
  Candidate placement() const { return {lowest_bit(cells), lowest_digit(digits)}; }
  void apply(Worksheet& sheet) const;
};

// A naked single, or else a hidden one.
std::optional<Pattern> find_single(const Worksheet& sheet);

// The easiest pattern past singles that removes a mark. It builds on no single that is left.
std::optional<Pattern> find_elimination(const Worksheet& sheet);

}  // namespace bitdoku::engine
