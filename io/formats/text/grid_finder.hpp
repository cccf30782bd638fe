#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cells/lines.hpp"
#include "cells/read_options.hpp"

namespace bitdoku::io {

// How a file draws its grids.
struct GridStyle {
  int band = 0;  // the rows between two rulers or empty lines; all of them if it has none
  int gap = 0;   // the empty lines between two bands
  bool marks_are_blanks = false;
  bool fields_are_blanks = false;  // empty ones, so ",,,,,,,," is a row
};

struct FoundGrid {
  std::string rows;  // a line each
  int side = 0;
  std::size_t begin = 0;  // of its first row
  std::size_t end = 0;
  GridStyle style;
};

// A range of character columns.
struct Strip {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool exists() const { return begin != end; }
  std::string_view of(std::string_view line) const {
    return begin < line.size() ? line.substr(begin, end - begin) : std::string_view();
  }
};

// Grids that are drawn side by side under their names, as --to grid writes them:
//
//   # puzzle      # solution
//   1 . | . .     1 2 | 3 4
struct SideBySide {
  Strip puzzle{0, std::string_view::npos};
  Strip solution;

  bool has_several() const { return puzzle.begin != 0 || puzzle.end != std::string_view::npos; }
};

// Below any other line than such a heading, the puzzle has the whole width.
SideBySide grids_under(std::string_view heading);

inline constexpr std::size_t kMostWrappedLines = 32;

// Watches lines go by for n in a row that have n cells each.
class GridFinder {
 public:
  explicit GridFinder(const ReadOptions& options) : options_(options) {}

  // The grid that this line completes.
  std::optional<FoundGrid> add(const Line& line);

  // The first rows that would have been a grid, but for breaks in odd places among them.
  const std::optional<FoundGrid>& odd_grid() const { return odd_grid_; }

 private:
  std::optional<FoundGrid> wrapped_list() const;
  std::optional<FoundGrid> look_back(int side, GridStyle style) const;

  const ReadOptions& options_;
  std::vector<Line> lines_;  // since the last grid
  std::optional<FoundGrid> odd_grid_;
};

}  // namespace bitdoku::io
