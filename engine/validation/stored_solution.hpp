#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/notation.hpp"
#include "core/rules.hpp"
#include "validation/findings.hpp"

namespace bitdoku::engine {

// The first of these that holds: `stored` is incomplete, changes a given, or breaks a rule. Nothing
// if it solves the puzzle, whichever of the puzzle's solutions it is. The finding's record is 0.
std::optional<Finding> judge_stored_solution(const Puzzle& puzzle, const Notation& notation,
                                             std::span<const std::uint8_t> stored);

}  // namespace bitdoku::engine
