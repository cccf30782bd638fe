#include "formats/grid/grid_cutter.hpp"

#include <algorithm>
#include <utility>

#include "cells/respelling.hpp"

namespace bitdoku::io {
namespace {

bool is_row(GridLine kind) { return kind == GridLine::kRow || kind == GridLine::kDamagedRow; }

}  // namespace

std::optional<Position> GridCutter::next(std::size_t from, bool follows_grid) const {
  const std::optional<Start> start = first_row(from, follows_grid);
  if (!start) return std::nullopt;
  const std::optional<std::size_t> end = start->end != 0 ? start->end : end_of_rows(*start);
  if (!end) return std::nullopt;
  return Position{0, static_cast<std::uint32_t>(start->line.begin),
                  static_cast<std::uint32_t>(*end)};
}

std::optional<GridCutter::Run> GridCutter::run_after(std::size_t from, bool crosses_bands) const {
  Run run{.end = from};
  int gap = 0;
  for (Line line{.end = from}; run.rows < side_;) {
    if (line.end == text_.size()) return at_end_ ? std::optional(run) : std::nullopt;
    line = line_at(text_, line.end);
    const GridLine kind = lines_.kind_of(line.text);
    if (is_row(kind)) {
      run = {run.rows + 1, run.has_sound_row || kind == GridLine::kRow, line.end};
      gap = 0;
    } else if (kind != GridLine::kComment || layout_.has_titles) {
      const bool is_break =
          kind == GridLine::kRuler || (kind == GridLine::kEmpty && ++gap <= layout_.style.gap);
      if (!is_break || !crosses_bands) break;
    }
  }
  return run;
}

std::optional<GridCutter::Start> GridCutter::first_row(std::size_t from, bool follows_grid) const {
  Start start{{.end = from}};
  while (start.line.end < text_.size()) {
    const Line line = start.line = line_at(text_, start.line.end);
    const GridLine kind = start.kind = lines_.kind_of(line.text);
    const bool touches_grid = follows_grid && line.begin == from;
    if (touches_grid && layout_.empty_row_parts_grids && is_empty_row(line.text)) continue;
    if (kind == GridLine::kRow) return start;
    if (kind == GridLine::kText || kind == GridLine::kDamagedRow || kind == GridLine::kPuzzle) {
      const std::optional<std::size_t> end = end_of_odd_grid(line);
      if (!end) return std::nullopt;
      start.end = *end == 0 && kind == GridLine::kPuzzle ? line.end : *end;
      if (start.end != 0) return start;
    }
    if (is_cut_row(line, kind, touches_grid || (!follows_grid && is_surely_cells(line.text)))) {
      return start;
    }
    if (kind == GridLine::kDamagedRow ||
        (kind == GridLine::kText && touches_grid && layout_.is_tight)) {
      // With a whole grid below it, a date or a serial number is a title after all.
      const std::optional<Run> run = run_after(line.end, true);
      if (!run) return std::nullopt;
      const bool rows_run_on = has_bands() && !layout_.has_titles;
      if (kind == GridLine::kText ? run->rows > 0 : run->rows < side_ || rows_run_on) return start;
    }
    start.is_framed = kind == GridLine::kRuler;
  }
  return std::nullopt;
}

// Of a sound grid that is drawn unlike the others: in another size, with other blanks, or as a list
// that is broken into lines. 0 if the line starts none.
std::optional<std::size_t> GridCutter::end_of_odd_grid(const Line& first) const {
  const ReadOptions any{.latin = !layout_.spelling.rules.shape.has_boxes()};
  const auto text_to = [&](const Line& last) {
    return text_.substr(first.begin, last.end - first.begin);
  };
  const CellCounts counts = count_cells(first.text);
  if (first.text.find('[') != text_.npos && first.text.find(']') == text_.npos &&
      std::cmp_greater(counts.words, side_)) {
    Line line = first;
    for (std::size_t count = 1; count < kMostWrappedLines && line.text.find(']') == text_.npos;
         ++count) {
      if (line.end == text_.size()) return at_end_ ? std::optional<std::size_t>(0) : std::nullopt;
      line = line_at(text_, line.end);
    }
    return looks_like_puzzle(text_to(line).substr(first.text.find('[')), any) ? line.end : 0;
  }
  // A line of 16 cells is a whole puzzle among 4x4 grids.
  if (is_prose(first.text) || counts.can_be(static_cast<std::size_t>(side_) * side_)) return 0;
  for (const std::size_t width :
       {counts.has_gaps ? counts.fields : counts.words, counts.characters}) {
    if (!allows_side(width, any)) continue;
    const auto side = static_cast<int>(width);
    Line line = first;
    int rows = 1;
    for (int fillers = 0; rows < side && fillers < 2 * side;) {
      if (line.end == text_.size() && !at_end_) return std::nullopt;
      line = line_at(text_, line.end);
      if (line.text.empty() || is_ruler(line.text, side, false)) {
        ++fillers;
      } else if (count_cells(line.text).can_be(width)) {
        ++rows;
      } else {
        break;
      }
    }
    if (rows == side && looks_like_puzzle(text_to(line), any) &&
        (side == side_ || is_without_repeats(text_to(line), side, side))) {
      return line.end;
    }
  }
  return 0;
}

// Whether a line that could be a title is what is left of a grid's first row.
bool GridCutter::is_cut_row(const Line& line, GridLine kind, bool is_row_due) const {
  const bool is_date =
      !layout_.style.marks_are_blanks && std::count(line.text.begin(), line.text.end(), '-') == 2;
  if (layout_.has_titles || is_date) return false;
  if (kind == GridLine::kDamagedRow) {
    return layout_.is_tight || is_row_due || is_surely_cells(line.text);
  }
  const bool starts_with_blank = line.text.starts_with('.') || line.text.starts_with('0');
  return kind == GridLine::kText && (layout_.is_tight || is_row_due) && starts_with_blank &&
         lines_.cells_on(line.text) > 0;
}

// The rows that a line stands for: two if it lost a line break, none if it is the rest of a row
// that gained one. `loose_cells` are those of the line before, if that was no whole row.
int GridCutter::rows_on(const Line& line, GridLine kind, int& loose_cells) const {
  const int cells = kind == GridLine::kRow ? 0 : lines_.cells_on(line.text);
  const bool completes_row = loose_cells > 0 && cells > 0 && loose_cells + cells == side_;
  loose_cells = completes_row ? 0 : cells;
  if (completes_row) return 0;
  if (cells != 2 * side_) return 1;
  const bool has_two_grids = line.text.find("   ") != std::string_view::npos;
  return has_two_grids ? 1 : 2;
}

std::optional<std::size_t> GridCutter::end_of_rows(const Start& start) const {
  const int band = layout_.style.band;
  std::size_t end = start.line.end;
  int loose_cells = 0;
  int rows = rows_on(start.line, start.kind, loose_cells);
  int gap = 0;
  bool follows_break = false;
  for (Line line = start.line; rows < side_;) {
    if (line.end == text_.size()) return at_end_ ? std::optional(end) : std::nullopt;
    line = line_at(text_, line.end);
    const GridLine kind = lines_.kind_of(line.text);
    if (kind == GridLine::kComment) {
      const std::optional<Run> run = layout_.has_titles ? run_after(line.end, true) : Run{};
      if (!run) return std::nullopt;
      if (run->rows >= side_) return end;
      continue;
    }
    if (kind == GridLine::kPuzzle) return end;
    if (kind == GridLine::kEmpty || kind == GridLine::kRuler) {
      if (kind == GridLine::kRuler && gap == 0) end = line.end;
      if (kind == GridLine::kEmpty && ++gap > layout_.style.gap && has_bands()) return end;
      // A band with a row too few or too many is still one band.
      if (has_bands()) rows = std::max(1, (rows + band / 2) / band) * band;
      if (rows >= side_) return end;
      follows_break = true;
      continue;
    }
    // After an unusual break or a text, rows that cannot fit into this grid are the next one's.
    const bool is_piece = kind == GridLine::kText && !layout_.has_titles && !follows_break &&
                          lines_.cells_on(line.text) > 0;
    const bool is_text = kind == GridLine::kText && !is_piece;
    const bool rows_run_on = layout_.is_tight || (has_bands() && !layout_.has_titles);
    if (is_text ? !rows_run_on : follows_break && !has_bands() && !layout_.is_tight) {
      const std::optional<Run> run = run_after(is_text ? line.end : line.begin, is_text);
      if (!run) return std::nullopt;
      if (rows + run->rows > side_ || (follows_break && run->rows == 0 && gap > 0)) return end;
    }
    rows += rows_on(line, kind, loose_cells);
    gap = 0;
    follows_break = false;
    end = line.end;
  }
  if (loose_cells > 0 && loose_cells < side_) {
    if (end == text_.size() && !at_end_) return std::nullopt;
    const Line rest = line_at(text_, end);
    if (!layout_.has_titles && loose_cells + lines_.cells_on(rest.text) == side_) end = rest.end;
  }
  return end_of_whole_grid(end, start.is_framed);
}

// Takes in any rows too many, and the frame's last line.
std::optional<std::size_t> GridCutter::end_of_whole_grid(std::size_t end, bool is_framed) const {
  if (layout_.can_look_ahead && !layout_.is_tight && !layout_.empty_row_parts_grids) {
    const std::optional<Run> run = run_after(end, false);
    if (!run) return std::nullopt;
    if (run->has_sound_row && run->rows < std::max(2, layout_.style.band)) end = run->end;
  }
  if (!is_framed) return end;
  if (end == text_.size()) return at_end_ ? std::optional(end) : std::nullopt;
  const Line line = line_at(text_, end);
  return lines_.kind_of(line.text) == GridLine::kRuler ? line.end : end;
}

}  // namespace bitdoku::io
