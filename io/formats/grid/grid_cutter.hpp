// Where one drawn grid ends and the next begins, so that a damaged one shifts no other.
#pragma once

#include <optional>
#include <string_view>

#include "formats/grid/grid_lines.hpp"

namespace bitdoku::io {

class GridCutter {
 public:
  // `text` is whole lines.
  GridCutter(const GridLines& lines, const GridLayout& layout, std::string_view text, bool at_end)
      : lines_(lines), layout_(layout), text_(text), at_end_(at_end), side_(lines.side()) {}

  // The next grid from its first row on. Nothing if there is none, or it takes more text to tell.
  std::optional<Position> next(std::size_t from, bool follows_grid) const;

 private:
  // The rows that follow an offset, up to a grid's number of them.
  struct Run {
    int rows = 0;
    bool has_sound_row = false;
    std::size_t end = 0;
  };
  std::optional<Run> run_after(std::size_t from, bool crosses_bands) const;

  struct Start {
    Line line;
    GridLine kind = GridLine::kRow;
    bool is_framed = false;
    std::size_t end = 0;  // if that is known already
  };
  std::optional<Start> first_row(std::size_t from, bool follows_grid) const;
  std::optional<std::size_t> end_of_odd_grid(const Line& first) const;
  bool is_cut_row(const Line& line, GridLine kind, bool is_row_due) const;
  int rows_on(const Line& line, GridLine kind, int& loose_cells) const;
  std::optional<std::size_t> end_of_rows(const Start& start) const;
  std::optional<std::size_t> end_of_whole_grid(std::size_t end, bool is_framed) const;

  bool has_bands() const { return layout_.style.band < side_; }

  const GridLines& lines_;
  const GridLayout& layout_;
  std::string_view text_;
  bool at_end_;
  int side_;
};

}  // namespace bitdoku::io
