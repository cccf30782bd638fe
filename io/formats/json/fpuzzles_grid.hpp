#pragma once

#include <vector>

#include "core/rules.hpp"
#include "formats/json/document.hpp"

namespace bitdoku::io::json {

// The givens in f-puzzles' rows of objects. The rules come with the usual boxes of the grid's side,
// and get the regions that its cells state. Throws Error with the cause of a fault.
std::vector<int> read_fpuzzles_grid(Array rows, Rules& rules);

}  // namespace bitdoku::io::json
