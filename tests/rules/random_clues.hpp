#pragma once

#include "core/random.hpp"
#include "rules/constraint.hpp"

namespace bitdoku::test {

// Adds one use of the constraint, anywhere and with any values: it may well have no solution.
void add_random_clue(const engine::Constraint& constraint, Rules& rules, Random& random);

}  // namespace bitdoku::test
