// What a line among drawn grids is, judged by itself.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "formats/grid/grid_format.hpp"
#include "formats/text/line_scanner.hpp"

namespace bitdoku::io {

enum class GridLine {
  kEmpty,
  kComment,
  kRuler,
  kRow,
  kDamagedRow,
  kText,    // a title, or a row that is damaged beyond recognition
  kPuzzle,  // a whole one
};

// Whether the line has only cells, dotted or spaced as no number or date is.
bool is_surely_cells(std::string_view line);

class GridLines {
 public:
  explicit GridLines(const GridLayout& layout);

  int side() const { return alphabet_.side(); }
  const Alphabet& alphabet() const { return alphabet_; }
  GridLine kind_of(std::string_view line) const;
  bool is_filler(std::string_view line) const { return filler_kind(line).has_value(); }
  std::string_view puzzle_on(std::string_view line) const { return scanner_.scan(line).puzzle; }

  // How many cells the line has, if it has nothing else; otherwise 0.
  int cells_on(std::string_view line) const;

  // The fast path, for a row as programs draw one: a character for each cell, in even groups
  // between spaces, bars or commas. Writes side() of them.
  bool read_plain_row(std::string_view line, char* cells) const;

 private:
  bool is_plain_ruler(std::string_view line) const;
  std::optional<GridLine> filler_kind(std::string_view line) const;

  GridStyle style_;
  Alphabet alphabet_;
  LineScanner scanner_;
  std::array<bool, 256> is_plain_cell_{};
};

}  // namespace bitdoku::io
