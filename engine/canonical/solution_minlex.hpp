#pragma once

#include "canonical/minlex.hpp"
#include "core/grid.hpp"

namespace bitdoku::engine {

// Whether the grid is full and breaks no rule.
bool is_solution(const Grid& grid);

// minimal_form() for such a grid.
MinimalForm minimal_form_of_solution(const Grid& grid);

}  // namespace bitdoku::engine
