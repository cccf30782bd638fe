// Evidence between two readings of the same cells: a real grid rarely repeats a given.
#pragma once

#include <string_view>

namespace bitdoku::io {

// Whether the text is a row of `side` cells with no given twice.
bool is_row_without_repeats(std::string_view text, int side);

// Whether the text is a grid of this side with no given twice in a row or a column.
bool is_grid_without_repeats(std::string_view text, int side);

}  // namespace bitdoku::io
