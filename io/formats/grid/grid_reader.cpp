
#include <algorithm>
#include <utility>

#include "formats/grid/grid_cutter.hpp"
#include "records/record_builder.hpp"

namespace bitdoku::io {
namespace {

// The section of an .sdk file that holds a player's progress on the puzzle above it.
constexpr std::string_view kStateSection = "[State]";
constexpr std::string_view kShiftWarning =
    "; nothing parts these grids, so if a row further up is missing or extra, earlier records are "
    "shifted and their verdicts wrong";

class GridReader : public ReaderOf<GridLayout> {
 public:
  using ReaderOf::ReaderOf;

  // Leaves the extent of each grid's rows in the batch's positions.
  std::size_t cut(Records& batch, bool at_end) override {
    const std::string_view text = batch.text.view().substr(0, Reader::cut(batch, at_end));
    std::size_t end = std::min(body_in(batch), text.size());
    const GridCutter cutter(lines_, layout_, text, at_end);
    while (const auto grid = cutter.next(end, follows_grid_)) {
      end = grid->end;
      follows_grid_ = true;
      batch.positions.push_back(*grid);
    }
    return at_end ? text.size() : end;
  }

  void parse(Records& batch) const override {
    const RawVector<Position> grids = std::exchange(batch.positions, {});
    const std::string_view text = batch.text.view();
    RecordBuilder builder(batch, layout_.spelling, options_);
    std::uint32_t line_breaks = 0;
    std::size_t counted = 0;
    std::size_t previous_end = body_in(batch);
    for (const Position& grid : grids) {
      line_breaks += count_line_breaks(text.substr(counted, grid.begin - counted));
      counted = grid.begin;
      const auto [begin, title] = heading(text.substr(0, grid.begin), previous_end);
      const bool touches_grid = grid.begin == std::exchange(previous_end, grid.end) &&
                                batch.text_offset + grid.begin > layout_.body;
      if (title == kStateSection) continue;
      add_grid(builder, {line_breaks, static_cast<std::uint32_t>(begin), grid.end},
               text.substr(grid.begin, grid.end - grid.begin), grids_under(title), touches_grid);
      if (!title.empty()) builder.add_field({kTitleField, title, false});
    }
    batch.line_breaks = line_breaks + count_line_breaks(text.substr(counted));
  }

 private:
  // Where the titles, comments and frame that end `text` begin, and the last title among them.
  std::pair<std::size_t, std::string_view> heading(std::string_view text, std::size_t from) const {
    std::size_t begin = text.size();
    std::string_view title;
    for (Line line{.end = from}; line.end < text.size();) {
      line = line_at(text, line.end);
      if (is_empty_row(line.text)) continue;
      begin = std::min(begin, line.begin);
      if (lines_.kind_of(line.text) != GridLine::kRuler) title = trim(line.text);
    }
    return {begin, title};
  }

  std::vector<std::string_view> rows_in(std::string_view text) const {
    std::vector<std::string_view> rows;
    for (Line line; line.end < text.size();) {
      line = line_at(text, line.end);
      if (!lines_.is_filler(line.text)) rows.push_back(line.text);
    }
    // A spreadsheet's empty rows above or below the grid, if it is clear which they are.
    const auto side = static_cast<std::size_t>(lines_.side());
    if (rows.size() > side && !is_empty_row(rows.front())) {
      while (rows.size() > side && is_empty_row(rows.back())) rows.pop_back();
    } else if (rows.size() > side && !is_empty_row(rows.back())) {
      while (rows.size() > side && is_empty_row(rows.front())) rows.erase(rows.begin());
    }
    return rows;
  }

  // Sound rows that are not a grid's number are where a shift comes to light.
  bool may_follow_shift(const std::vector<std::string_view>& rows) const {
    const auto is_sound = [&](std::string_view row) {
      return count_cells(row).can_be(lines_.side());
    };
    return std::ssize(rows) != lines_.side() && layout_.style.band == lines_.side() &&
           std::all_of(rows.begin(), rows.end(), is_sound);
  }

  void add_grid(RecordBuilder& builder, Position position, std::string_view text,
                const SideBySide& strips, bool touches_grid) const {
    std::vector<std::string_view> rows = rows_in(text);
    if (rows.size() == 1 && lines_.kind_of(rows[0]) == GridLine::kPuzzle) {
      return builder.add(position, lines_.puzzle_on(rows[0]));
    }
    std::string solution;
    for (std::string_view& row : rows) {
      if (options_.reads_stored) solution.append(strips.solution.of(row)) += '\n';
      row = strips.puzzle.of(row);
    }
    CellWords cells;
    std::string fault = split_rows(rows, lines_.side(), cells);
    if (touches_grid && may_follow_shift(rows)) fault += kShiftWarning;
    if (!fault.empty()) return builder.add_malformed(position, std::move(fault));
    builder.add(position, cells);
    builder.set_stored(solution);
  }

  const GridLines lines_{layout_};
  bool follows_grid_ = false;
};

}  // namespace

std::shared_ptr<Reader> make_grid_reader(LayoutPtr layout, const ReadOptions& options) {
  return std::make_shared<GridReader>(std::move(layout), options);
}

}  // namespace bitdoku::io
