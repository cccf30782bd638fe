// Finds a grid in free text, such as a prompt or a model's reply.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "cells/cell_text.hpp"
#include "core/rules.hpp"

namespace bitdoku::io {

struct GridInText {
  std::size_t begin = 0;  // earlier grids lie before this offset
  bool has_rows = false;  // a line for each, which shows its size beyond doubt
};

// Sets `cells` (0 is a blank) to the last grid of the alphabet's size: packed or spaced on a line,
// as nested lists, or a row on each line, with rulers, labels, code fences or a Markdown table
// around the rows. Takes any bytes, never throws, and reads backwards no further than that grid.
std::optional<GridInText> find_last_grid(std::string_view text, const Alphabet& alphabet,
                                         Cells& cells);

}  // namespace bitdoku::io
