// Puzzles whose givens lie in cells that the user chose.
#pragma once

#include <optional>
#include <string_view>

#include "analysis/geometry.hpp"
#include "bitslice/kernel.hpp"
#include "core/random.hpp"
#include "vicinity/completer.hpp"

namespace bitdoku::engine {

// From 81 cells, such as a puzzle's. Throws Error if the text is anything else.
CellSet pattern_from_text(std::string_view text);

int count_cells(CellSet cells);

// Throws Error if it is plain that no unique puzzle has this pattern.
void check_pattern(CellSet pattern);

Grid cut_to(CellSet pattern, const Grid& grid);

// Changes one digit at a time, towards fewer solutions, until there is one. Nothing if that takes
// too long.
std::optional<Find> fill_pattern(CellSet pattern, Random& random, Kernel& kernel);

}  // namespace bitdoku::engine
