#pragma once

#include "solvers/propagate/board.hpp"
#include "solvers/rule_of_45.hpp"

namespace bitdoku::engine {

// Removes the candidates that the equation rules out. False on a contradiction.
bool filter_sum(Board& board, const Equation& equation);

}  // namespace bitdoku::engine
