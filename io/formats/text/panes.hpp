// Grids that are drawn side by side under their names, as --to grid writes them:
//
//   # puzzle      # solution
//   1 . | . .     1 2 | 3 4
#pragma once

#include <cstddef>
#include <string_view>

namespace bitdoku::io {

// A range of character columns.
struct Pane {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool exists() const { return begin != end; }
  std::string_view of(std::string_view line) const {
    return begin < line.size() ? line.substr(begin, end - begin) : std::string_view();
  }
};

struct Panes {
  Pane puzzle{0, std::string_view::npos};
  Pane solution;
};

// Below any other line than such a heading, the puzzle has the whole width.
Panes panes_under(std::string_view heading);

}  // namespace bitdoku::io
