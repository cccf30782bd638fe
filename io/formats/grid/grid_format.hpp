// A row on each line.
#pragma once

#include <memory>

#include "formats/text/grid_finder.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

struct GridLayout : Layout {
  GridStyle style;
  bool has_titles = false;
  bool is_tight = false;               // nothing lies between two grids
  bool empty_row_parts_grids = false;  // ",,,,,,,," does, though it can be a row too
  bool can_look_ahead = true;          // past a grid's last row, for one too many
  bool waits = true;  // for the next puzzle, which shows that no more belongs to this one
};

inline constexpr std::string_view kTitleField = "title";

LayoutPtr sniff_grids(const Head& head, const ReadOptions& options);
std::shared_ptr<Reader> make_grid_reader(LayoutPtr layout, const ReadOptions& options);

}  // namespace bitdoku::io
