#include "formats/grid/grid_detection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cells/cell_text.hpp"
#include "cells/repeats.hpp"
#include "core/error.hpp"
#include "formats/grid/grid_cutter.hpp"
#include "formats/grid/grid_reader.hpp"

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
int side_of_rows(const Survey& survey, const ReadOptions& options) {
  std::array<int, kLargestSide + 1> votes{};
  for (const Line& line : survey.lines) {
    const CellCounts counts = count_cells(line.text);
    const auto letters = std::count_if(line.text.begin(), line.text.end(), is_letter);
    if (is_comment(line.text) || counts.words == 0 || letters > 1) continue;
    const std::size_t width = counts.fields > 3 ? counts.fields : counts.characters;
    // A packed line that is wider is a damaged puzzle, rather than a row.
    if (allows_side(width, options) && (counts.fields > 3 || width <= kSide)) ++votes[width];
  }
  const auto* best = std::max_element(votes.begin(), votes.end());
  const auto side = static_cast<int>(best - votes.begin());
  return *best * 2 > side && *best * 2 > std::ssize(survey.lines) ? side : 0;
}

// A spreadsheet's empty row after each grid looks like a row of blanks, but recurs like a clock.
bool has_empty_rows_between(const Survey& survey, int side) {
  std::vector<bool> is_empty;
  for (Line line{.end = survey.grids[0].begin}; line.end < survey.lines.back().end;) {
    line = line_at(survey.text, line.end);
    is_empty.push_back(is_empty_row(line.text));
  }
  if (std::ssize(is_empty) < 2 * side + 1) return false;
  for (int index = side; index < std::ssize(is_empty); index += side + 1) {
    if (!is_empty[index]) return false;
  }
  return true;
}

// Learns from the sound grids what the file has between them; returns its empty lines.
int learn_intervals(const Survey& survey, const std::vector<FoundGrid>& grids, GridLayout& layout) {
  const int side = grids[0].side;
  const std::string_view above = survey.text.substr(layout.body, grids[0].begin - layout.body);
  layout.has_titles = interval_of(above, side, layout.body > 0).has_title;
  int empty_lines = layout.has_titles ? 0 : layout.style.gap + 1;
  int tight = 0;
  int titled = 0;
  int clean = 0;
  for (std::size_t next = 1; next < grids.size(); ++next) {
    const std::size_t from = grids[next - 1].end;
    const Interval interval = interval_of(survey.text.substr(from, grids[next].begin - from), side);
    if (interval.has_rows) continue;
    if (clean++ == 0) empty_lines = interval.empty_lines;
    tight += interval.is_nothing ? 1 : 0;
    titled += interval.has_title ? 1 : 0;
  }
  if (clean > 0) layout.has_titles = 2 * titled >= clean;
  layout.is_tight = 2 * tight > clean;
  if (clean == 0 && !layout.has_titles) {
    // Damage hides the intervals. Grids that touch leave a long stretch with no break in it.
    const std::string_view all = survey.text.substr(0, survey.lines.back().end);
    layout.is_tight = std::ssize(survey.lines) >= 2 * side && layout.style.band == side &&
                      interval_of(all, side).empty_lines == 0;
  }
  if (layout.style.fields_are_blanks && has_empty_rows_between(survey, side)) {
    layout.empty_row_parts_grids = true;
    layout.is_tight = false;
  }
  return empty_lines;
}

// Past the numbers that stand alone at the top: a count, or the size.
std::size_t after_numbers(const Survey& survey, std::size_t first_row) {
  std::size_t body = 0;
  for (const Line& line : survey.lines) {
    if (line.end > first_row || !is_small_number(line.text)) break;
    body = line.end;
  }
  return body;
}

// Sixteen lines with a 4x4 puzzle each are no 16x16 grid, unless they are sound as one.
bool are_puzzles_on_lines(const Survey& survey) {
  const FoundGrid& first = survey.grids[0];
  const auto is_small = [&](const Find& find) { return find.side * find.side == first.side; };
  const auto is_row = [&](const Find& find) {
    return is_small(find) && find.line.begin >= first.begin && find.line.begin < first.end;
  };
  const auto small_rows = std::count_if(survey.finds.begin(), survey.finds.end(), is_row);
  if (small_rows > 0 && is_grid_without_repeats(first.rows, first.side)) {
    if (small_rows < first.side) return false;
    throw Error(
        fmt::format("the size is ambiguous: these lines could be one {0}x{0} grid or {0} smaller "
                    "puzzles; pass --from grid or --from line, or --box",
                    first.side));
  }
  std::size_t rows = 0;
  for (const FoundGrid& grid : survey.grids) rows += grid.side;
  return survey.finds.size() * 4 >= rows * 3;
}

}  // namespace

std::shared_ptr<Reader> read_as_grids(const Survey& survey, bool can_look_ahead,
                                      const ReadOptions& options) {
  const bool is_stated = options.format == "grid";
  if (!is_stated && (options.format != "auto" || is_stated_table(options))) return nullptr;
  GridLayout layout{.can_look_ahead = can_look_ahead};
  std::vector<std::string_view> samples;
  samples.reserve(survey.grids.size());
  for (const FoundGrid& grid : survey.grids) samples.push_back(grid.rows);

  if (samples.empty()) {
    const int side = survey.finds.empty() ? side_of_rows(survey, options) : 0;
    if (side == 0 && !is_stated) return nullptr;

    layout.spelling = side == 0 ? detect_spelling({}, options) : plain_spelling(side, options);
    layout.style = {.band = layout.spelling.rules.shape.side};
    return make_grid_reader(layout, options);
  }
  if (are_puzzles_on_lines(survey)) return nullptr;

  layout.spelling = detect_spelling(samples, options);
  std::vector<FoundGrid> grids = survey.grids;
  std::erase_if(grids, [&](auto& grid) { return grid.side != layout.spelling.rules.shape.side; });
  layout.style = grids[0].style;
  for (const FoundGrid& grid : grids) {
    layout.style.dashes_are_blanks |= grid.style.dashes_are_blanks;
    layout.style.fields_are_blanks |= grid.style.fields_are_blanks;
  }
  layout.body = after_numbers(survey, grids[0].begin);
  const int empty_lines = learn_intervals(survey, grids, layout);
  if (layout.has_titles && grids.size() > 1) layout.body = 0;

  auto reader = make_grid_reader(layout, options);
  reader->has_stored_solutions = survey.has_drawn_solution;
  for (int line = 0; line < empty_lines; ++line) {
    reader->framing.separator += first_line_end(survey.text);
  }
  return reader;
}

}  // namespace bitdoku::io
