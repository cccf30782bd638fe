// A map of regions has a label for each cell, and so is easily taken for a grid:
//
//   AAAB
//   CABB
//   CCDB
//   CDDD
#pragma once

#include <string_view>

namespace bitdoku::io {

// Each label fills one region's worth of cells, which mostly touch.
bool is_region_map(std::string_view text, int side);

// Such a map whose regions are not all rectangles. One that numbers the rows or the boxes states no
// rule.
bool is_jigsaw_map(std::string_view text, int side);

}  // namespace bitdoku::io
