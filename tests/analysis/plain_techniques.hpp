#pragma once

#include "core/grid.hpp"

namespace bitdoku::test {

// Whether a puzzle is solved by what a rating level allows: the techniques up to it, or from level
// 14 singles and trials. Written straight from the definitions, sharing no code with the product.
bool plainly_solves(const Grid& puzzle, int level);

}  // namespace bitdoku::test
