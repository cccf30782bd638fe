#pragma once

#include <cstddef>
#include <memory>

#include "cells/spelling.hpp"
#include "formats/text/grid_finder.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

struct GridLayout {
  Spelling spelling;
  GridStyle style;
  std::size_t body = 0;  // the offset of what follows a count line
  bool has_titles = false;
  bool is_tight = false;               // nothing lies between two grids
  bool empty_row_parts_grids = false;  // ",,,,,,,," does, though it can be a row too
  bool can_look_ahead = true;          // past a grid's last row, for one too many
};

// A row on each line.
std::shared_ptr<Reader> make_grid_reader(const GridLayout& layout, const ReadOptions& options);

}  // namespace bitdoku::io
