// How many full grids there are. See docs/census.md. A count that is out of reach throws Error at
// once.
#pragma once

#include "census/counting.hpp"
#include "core/rules.hpp"

namespace bitdoku::engine {

// For boxes up to side 9, and Latin squares up to order 7.
BigCount count_grids(const Shape& shape);
BigCount count_latin_squares(int order);

// Grids count as one if they differ only by relabelling digits, by permuting bands, stacks and the
// lines within them, or, where boxes are square, by transposing.
BigCount count_distinct_grids(const Shape& shape);

}  // namespace bitdoku::engine
