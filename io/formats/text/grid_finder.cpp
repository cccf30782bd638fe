#include "formats/text/grid_finder.hpp"

#include <algorithm>

#include "cells/cell_text.hpp"
#include "cells/spelling.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kLongestRow = 16 * kLargestSide;
constexpr std::size_t kMostLinesInGrid = 8 * kLargestSide;

// The distance between the breaks, given as the rows before each, if it is the same throughout.
// Otherwise 0: the rows may be the end of one grid and the start of the next.
int band_of(std::vector<int> breaks, int side) {
  breaks.push_back(side);
  breaks.erase(std::unique(breaks.begin(), breaks.end()), breaks.end());
  for (int index = 0; index < std::ssize(breaks); ++index) {
    if (breaks[index] != (index + 1) * breaks[0]) return 0;
  }
  return breaks[0];
}

}  // namespace

SideBySide grids_under(std::string_view heading) {
  constexpr std::string_view kNext = "  # ";
  SideBySide strips;
  if (!heading.starts_with("# ") || heading.find(kNext) == heading.npos) return strips;
  bool has_named_grid = false;
  for (Strip strip; strip.end != heading.npos; strip.begin = strip.end) {
    const std::size_t next = heading.find(kNext, strip.begin);
    strip.end = next == heading.npos ? next : next + kNext.find('#');
    const FieldRole role = role_of(strip.of(heading));
    if (strip.begin == 0 || role == FieldRole::kPuzzle) strips.puzzle = strip;
    if (role == FieldRole::kSolution) strips.solution = strip;
    has_named_grid |= role != FieldRole::kOther;
  }
  return has_named_grid ? strips : SideBySide{};
}

std::optional<FoundGrid> GridFinder::add(const Line& line) {
  // It may be a title, and rows on both sides of it those of two grids.
  if (is_comment(line.text)) {
    lines_.clear();
    return std::nullopt;
  }
  if (lines_.size() == 2 * kMostLinesInGrid) {
    lines_.erase(lines_.begin(), lines_.begin() + kMostLinesInGrid);
  }
  lines_.push_back(line);
  if (line.text.empty() || line.text.size() > kLongestRow) return std::nullopt;
  if (auto grid = wrapped_list()) {
    lines_.clear();
    return grid;
  }
  const CellCounts counts = count_cells(line.text);
  for (const std::size_t side :
       {counts.fields, counts.fields - 1, counts.words, counts.characters}) {
    if (!allows_side(side, options_)) continue;
    for (const GridStyle style :
         {GridStyle{}, GridStyle{.marks_are_blanks = true}, GridStyle{.fields_are_blanks = true}}) {
      auto grid = look_back(static_cast<int>(side), style);
      if (!grid) continue;
      if (grid->style.band == 0) {
        grid->style.band = grid->side;
        grid->style.gap = 0;
        if (!odd_grid_) odd_grid_ = std::move(grid);
        continue;
      }
      lines_.clear();
      return grid;
    }
  }
  return std::nullopt;
}

// NumPy breaks the print of a flat array into lines.
std::optional<FoundGrid> GridFinder::wrapped_list() const {
  const auto has = [](char mark) {
    return [mark](const Line& line) { return line.text.find(mark) != line.text.npos; };
  };
  if (!has(']')(lines_.back()) || has('[')(lines_.back())) return std::nullopt;
  const auto oldest = lines_.rbegin() + std::min(lines_.size(), kMostWrappedLines);
  const auto first = std::find_if(lines_.rbegin(), oldest, has('['));
  if (first == oldest) return std::nullopt;
  const std::string_view list(first->text.begin() + first->text.find('['),
                              lines_.back().text.end());
  const auto facts = identify_grid(list, options_);
  if (!facts) return std::nullopt;
  return FoundGrid{std::string(list), facts->side, first->begin, lines_.back().end, {facts->side}};
}

// Reads upwards from the last line. It fails unless the rows bear out the style's kind of blank.
std::optional<FoundGrid> GridFinder::look_back(int side, GridStyle style) const {
  FoundGrid grid{.side = side, .end = lines_.back().end, .style = style};
  GridStyle shown;
  std::vector<int> breaks;
  int rows = 0;
  int gap = 0;
  CellWords cells;
  const auto oldest = lines_.rbegin() + std::min(lines_.size(), kMostLinesInGrid);
  for (auto line = lines_.rbegin(); line != oldest && rows < side; ++line) {
    const std::string_view text = line->text;
    if (text.size() > kLongestRow) return std::nullopt;
    const bool is_empty = is_empty_row(text) && !(style.fields_are_blanks && !text.empty());
    if (is_empty || is_ruler(text, side, style.marks_are_blanks)) {
      if (rows == 0) return std::nullopt;
      breaks.push_back(rows);
      gap += is_empty ? 1 : 0;
      continue;
    }
    cells.clear();
    if (!split_cells(text, side, cells)) return std::nullopt;
    shown.marks_are_blanks |= has_marks_as_blanks(text);
    shown.fields_are_blanks |=
        !is_empty_row(text) && std::count(cells.begin(), cells.end(), "") > 0;
    if (gap > 0 && (grid.style.gap == 0 || gap < grid.style.gap)) grid.style.gap = gap;
    gap = 0;
    grid.rows.insert(0, std::string(text) + '\n');
    grid.begin = line->begin;
    ++rows;
  }
  if (rows < side || style.marks_are_blanks > shown.marks_are_blanks ||
      style.fields_are_blanks > shown.fields_are_blanks) {
    return std::nullopt;
  }
  const auto facts = identify_grid(grid.rows, options_);
  if (!facts || facts->side != side) return std::nullopt;
  grid.style = {band_of(breaks, side), grid.style.gap, shown.marks_are_blanks,
                shown.fields_are_blanks};
  return grid;
}

}  // namespace bitdoku::io
