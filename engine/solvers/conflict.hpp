// Finds the rule that a grid breaks, and says it in words.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/grid.hpp"
#include "core/notation.hpp"
#include "core/rules.hpp"

namespace bitdoku::engine {

// Whether a row, column or box holds a digit twice.
bool has_clash(const Grid& grid);

// For givens that clash in a unit or cage: "r1c1 and r1c9 are both 5 in row 1".
std::optional<std::string> describe_conflict(const Puzzle& puzzle, const Notation& notation);

struct Breach {
  std::string description;
  std::vector<int> cells;  // the two that clash, or all of the clue
};

// The first rule that a full or partial grid breaks: repeated digits come before clues. A partial
// grid breaks a clue that is plainly out of the reach of its blanks.
std::optional<Breach> find_breach(const Rules& rules, std::span<const std::uint8_t> cells,
                                  const Notation& notation);

}  // namespace bitdoku::engine
