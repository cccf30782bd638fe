#pragma once

#include "analysis/geometry.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

// Blank cells of a puzzle whose digits in one solution can trade places to make another, or none.
// It looks only for the commonest such cells: the corners of a rectangle within a band or a stack.
//
//   a . . | b . .      b . . | a . .
//   b . . | a . .  ->  a . . | b . .
CellSet find_free_rectangle(const Grid& puzzle, const Grid& solution);

}  // namespace bitdoku::engine
