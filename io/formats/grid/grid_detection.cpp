
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cells/cell_text.hpp"
#include "cells/respelling.hpp"
#include "core/error.hpp"
#include "formats/grid/grid_blocks.hpp"
#include "formats/text/sample.hpp"

namespace bitdoku::io {
namespace {

// What lies between two grids.
struct Interval {
  int empty_lines = 0;
  bool has_title = false;
  bool has_rows = false;  // of a damaged grid
  bool is_nothing = true;
};

// A count, a size or a serial number.
bool is_small_number(std::string_view line) {
  constexpr std::size_t kLongestNumber = 3;
  line = trim(line);
  return line.size() <= kLongestNumber && whole_number(line);
}

Interval interval_of(std::string_view text, int side, bool may_be_numbered = true) {
  Interval interval{.is_nothing = text.empty()};
  for (Line line; line.end < text.size();) {
    line = line_at(text, line.end);
    if (is_empty_row(line.text)) {
      ++interval.empty_lines;
    } else if (is_comment(line.text)) {
      interval.has_title = true;
    } else if (!is_ruler(line.text, side, false)) {
      const auto letters = std::count_if(line.text.begin(), line.text.end(), is_letter);
      const bool is_serial = may_be_numbered && is_small_number(line.text);
      const bool is_cut_row =
          is_surely_cells(line.text) || (interval.has_rows && letters == 0 && !is_serial);
      const bool is_row = is_cut_row || (count_cells(line.text).can_be(side) && letters < 3);
      (is_row ? interval.has_rows : interval.has_title) = true;
    }
  }
  return interval;
}

// With no sound grid to go by: the side that most lines have as their width, if half a grid's do.
int side_of_rows(const TextSample& sample, const ReadOptions& options) {
  std::array<int, kLargestSide + 1> votes{};
  for (const Line& line : sample.lines) {
    const CellCounts counts = count_cells(line.text);
    const auto letters = std::count_if(line.text.begin(), line.text.end(), is_letter);
    if (is_comment(line.text) || counts.words == 0 || letters > 1) continue;
    const std::size_t width = counts.fields > 3 ? counts.fields : counts.characters;
    // A packed line that is wider is a damaged puzzle, rather than a row.
    if (allows_side(width, options) && (counts.fields > 3 || width <= kSide)) ++votes[width];
  }
  const auto* best = std::max_element(votes.begin(), votes.end());
  const auto side = static_cast<int>(best - votes.begin());
  return *best * 2 > side && *best * 2 > std::ssize(sample.lines) ? side : 0;
}

// A spreadsheet's empty row after each grid looks like a row of blanks, but recurs like a clock.
bool has_empty_rows_between(const TextSample& sample, int side) {
  std::vector<bool> is_empty;
  for (Line line{.end = sample.grids[0].begin}; line.end < sample.lines.back().end;) {
    line = line_at(sample.text, line.end);
    is_empty.push_back(is_empty_row(line.text));
  }
  if (std::ssize(is_empty) < 2 * side + 1) return false;
  for (int index = side; index < std::ssize(is_empty); index += side + 1) {
    if (!is_empty[index]) return false;
  }
  return true;
}

// Learns from the sound grids what the file has between them; returns its empty lines.
int learn_intervals(const TextSample& sample, const std::vector<FoundGrid>& grids,
                    GridLayout& layout) {
  const int side = grids[0].side;
  const std::string_view above = sample.text.substr(layout.body, grids[0].begin - layout.body);
  layout.has_titles = interval_of(above, side, layout.body > 0).has_title;
  int empty_lines = layout.has_titles ? 0 : layout.style.gap + 1;
  int tight = 0;
  int titled = 0;
  int clean = 0;
  for (std::size_t next = 1; next < grids.size(); ++next) {
    const std::size_t from = grids[next - 1].end;
    const Interval interval = interval_of(sample.text.substr(from, grids[next].begin - from), side);
    if (interval.has_rows) continue;
    if (clean++ == 0) empty_lines = interval.empty_lines;
    tight += interval.is_nothing ? 1 : 0;
    titled += interval.has_title ? 1 : 0;
  }
  if (clean > 0) layout.has_titles = 2 * titled >= clean;
  layout.is_tight = 2 * tight > clean;
  if (clean == 0 && !layout.has_titles) {
    // Damage hides the intervals. Grids that touch leave a long stretch with no break in it.
    const std::string_view all = sample.text.substr(0, sample.lines.back().end);
    layout.is_tight = std::ssize(sample.lines) >= 2 * side && layout.style.band == side &&
                      interval_of(all, side).empty_lines == 0;
  }
  if (layout.style.fields_are_blanks && has_empty_rows_between(sample, side)) {
    layout.empty_row_parts_grids = true;
    layout.is_tight = false;
  }
  return empty_lines;
}

// Past the numbers that stand alone at the top: a count, or the size.
std::size_t after_numbers(const TextSample& sample, std::size_t first_row) {
  std::size_t body = 0;
  for (const Line& line : sample.lines) {
    if (line.end > first_row || !is_small_number(line.text)) break;
    body = line.end;
  }
  return body;
}

// Sixteen lines with a 4x4 puzzle each are no 16x16 grid, unless they are sound as one.
bool are_puzzles_on_lines(const TextSample& sample) {
  const FoundGrid& first = sample.grids[0];
  const auto is_small = [&](const PuzzleLine& found) {
    return found.side * found.side == first.side;
  };
  const auto is_row = [&](const PuzzleLine& found) {
    return is_small(found) && found.line.begin >= first.begin && found.line.begin < first.end;
  };
  const auto small_rows =
      std::count_if(sample.puzzle_lines.begin(), sample.puzzle_lines.end(), is_row);
  if (small_rows > 0 && is_without_repeats(first.rows, first.side, first.side)) {
    if (small_rows < first.side) return false;
    throw Error(
        fmt::format("the size is ambiguous: these lines could be one {0}x{0} grid or {0} smaller "
                    "puzzles; pass --from grid or --from line, or --box",
                    first.side));
  }
  std::size_t rows = 0;
  for (const FoundGrid& grid : sample.grids) rows += grid.side;
  return sample.puzzle_lines.size() * 4 >= rows * 3;
}

}  // namespace

LayoutPtr sniff_grids(const Head& head, const ReadOptions& options) {
  const bool is_stated = options.format == "grid";
  if (!is_stated && is_stated_table(options)) return nullptr;
  const TextSample& sample = sample_text(head, options);
  GridLayout layout;
  layout.format = "grid";
  layout.can_look_ahead = head.can_look_ahead;
  layout.waits = head.can_look_ahead || options.reads_stored;
  layout.framing.line_end = first_line_end(sample.text);
  std::vector<std::string_view> samples;
  samples.reserve(sample.grids.size());
  for (const FoundGrid& grid : sample.grids) samples.push_back(grid.rows);

  if (samples.empty()) {
    const int side = sample.puzzle_lines.empty() ? side_of_rows(sample, options) : 0;
    if (side == 0 && !is_stated) return nullptr;

    layout.spelling = side == 0 ? detect_spelling({}, options) : plain_spelling(side, options);
    layout.style = {.band = layout.spelling.side()};
    const GridLines lines(layout);
    if (!is_stated && !GridCutter(lines, layout, sample.text, true).next(0, false)) return nullptr;
    return std::make_shared<GridLayout>(std::move(layout));
  }
  if (are_puzzles_on_lines(sample)) return nullptr;

  const FoundGrid& first = sample.grids[0];
  CellWords cells;
  const bool has_labels =
      split_grid(first.rows, first.side, cells) && !without_labels(cells, first.side).empty();
  layout.spelling =
      has_labels ? plain_spelling(first.side, options) : detect_spelling(samples, options);
  std::vector<FoundGrid> grids = sample.grids;
  std::erase_if(grids, [&](auto& grid) { return grid.side != layout.spelling.side(); });
  layout.style = grids[0].style;
  for (const FoundGrid& grid : grids) {
    layout.style.marks_are_blanks |= grid.style.marks_are_blanks;
    layout.style.fields_are_blanks |= grid.style.fields_are_blanks;
  }
  layout.body = after_numbers(sample, grids[0].begin);
  const int empty_lines = learn_intervals(sample, grids, layout);
  if (layout.has_titles && grids.size() > 1) layout.body = 0;

  const GridLines lines(layout);
  RawVector<Position> blocks;
  GridBlocks(lines, layout).cut(sample.text, layout.body, true, blocks);
  layout.has_stored_solutions =
      sample.has_drawn_solution || std::ranges::count(blocks, Block::kSolution, kind_of) > 0;
  if (layout.has_titles) layout.field_names.emplace_back(kTitleField);
  for (int line = 0; line < empty_lines; ++line)
    layout.framing.separator += layout.framing.line_end;
  return std::make_shared<GridLayout>(std::move(layout));
}

}  // namespace bitdoku::io
