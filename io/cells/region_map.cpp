#include "cells/region_map.hpp"

#include <algorithm>
#include <map>

#include "cells/cell_text.hpp"
#include "cells/lines.hpp"

namespace bitdoku::io {
namespace {

struct RegionExtent {
  int cells = 0;
  int top = kLargestSide;
  int bottom = 0;
  int left = kLargestSide;
  int right = 0;

  bool is_rectangle() const { return (bottom - top + 1) * (right - left + 1) == cells; }
};
using RegionExtents = std::map<std::string_view, RegionExtent>;

// Stops at the first too many, which in a puzzle comes early.
bool has_few_zeros(std::string_view text, int most) {
  for (const char byte : text) {
    most -= byte == '0' ? 1 : 0;
    if (most < 0) return false;
  }
  return true;
}

// A grid repeats a digit only where two rows meet, so this rules out nearly every text cheaply.
bool repeats_labels(std::string_view text, int side) {
  int repeats = 0;
  char previous = 0;
  for (const char byte : text) {
    if (!is_alphanumeric(byte)) continue;
    repeats += byte == previous ? 1 : 0;
    previous = byte;
  }
  return repeats >= side;
}

// Empty if the text is no map.
RegionExtents regions_in(std::string_view text, int side) {
  CellWords labels;
  if (std::ssize(text) < side * side || text.find('.') != text.npos ||
      !has_few_zeros(text, 2 * side) || !repeats_labels(text, side) ||
      !split_grid(text, side, labels)) {
    return {};
  }
  RegionExtents regions;
  int touching = 0;
  for (int cell = 0; cell < side * side; ++cell) {
    const int row = cell / side;
    const int column = cell % side;
    RegionExtent& region = regions[labels[cell]];
    region = {region.cells + 1, std::min(region.top, row), row, std::min(region.left, column),
              std::max(region.right, column)};
    if (region.cells > side) return {};
    touching += column != 0 && labels[cell] == labels[cell - 1] ? 1 : 0;
  }
  return 4 * touching >= side * side && std::ssize(regions) == side ? regions : RegionExtents();
}

}  // namespace

bool is_region_map(std::string_view text, int side) { return !regions_in(text, side).empty(); }

bool is_jigsaw_map(std::string_view text, int side) {
  return !std::ranges::all_of(regions_in(text, side),
                              [](const auto& region) { return region.second.is_rectangle(); });
}

}  // namespace bitdoku::io
