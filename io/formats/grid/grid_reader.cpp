
#include <algorithm>
#include <utility>

#include "cells/damage.hpp"
#include "cells/respelling.hpp"
#include "formats/grid/grid_blocks.hpp"
#include "formats/json/written_rules.hpp"
#include "records/record_builder.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io {
namespace {

constexpr std::string_view kShiftWarning =
    "; nothing parts these grids, so if a row further up is missing or extra, earlier records are "
    "shifted and their verdicts wrong";

// `# rules: {...}`, as --to grid writes a field above its grid.
void note_rules_in_comment(std::string_view line, StatedRules& stated) {
  const std::size_t colon = line.find(": ");
  if (!line.starts_with("# ") || colon == line.npos || colon < 2) return;
  const std::string_view name = line.substr(2, colon - 2);
  const std::string_view value = trim(line.substr(colon + 2));
  if (is_container(value) && is_rule(topic_of(name))) json::note_cell(name, value, stated);
}

// "0,1,2,3"
std::string pandas_header(int side) {
  std::string header = "0";
  for (int column = 1; column < side; ++column) header += ',' + std::to_string(column);
  return header;
}

class GridReader : public ReaderOf<GridLayout> {
 public:
  using ReaderOf::ReaderOf;

  // Leaves the blocks in the batch's positions.
  std::size_t cut(Records& batch, bool at_end) override {
    const std::string_view text = batch.text.view().substr(0, Reader::cut(batch, at_end));
    return blocks_.cut(text, body_in(batch), at_end, batch.positions);
  }

  void parse(Records& batch) const override {
    const RawVector<Position> blocks = std::exchange(batch.positions, {});
    const std::string_view text = batch.text.view();
    const auto text_of = [&](const Position& at) {
      return text.substr(at.begin, at.end - at.begin);
    };
    RecordBuilder builder(batch, layout_.spelling, options_);
    std::uint32_t line_breaks = 0;
    std::size_t counted = 0;
    std::size_t previous_end = 0;
    for (auto block = blocks.begin(); block != blocks.end();) {
      const Position first = *block++;
      line_breaks += count_line_breaks(text.substr(counted, first.begin - counted));
      counted = first.begin;
      StatedRules stated;
      const auto [begin, title] = pass_heading(batch, previous_end, first.begin, stated);
      const bool touches_grid = first.begin == std::exchange(previous_end, first.end) &&
                                batch.text_offset + first.begin > layout_.body;
      if (kind_of(first) == Block::kUnread) {
        batch.skipped.add(Skip::kMetadata);
        continue;
      }
      std::string_view solution;
      std::string_view rules = kind_of(first) == Block::kLooseRules ? text_of(first) : "";
      for (; block != blocks.end() && kind_of(*block) != Block::kPuzzle &&
             kind_of(*block) != Block::kLooseRules && layout_.waits;
           ++block) {
        if (kind_of(*block) == Block::kSolution) solution = text_of(*block);
        if (kind_of(*block) == Block::kRules && rules.empty()) rules = text_of(*block);
        previous_end = block->end;
      }
      const Position position{line_breaks, static_cast<std::uint32_t>(begin),
                              static_cast<std::uint32_t>(previous_end)};
      if (rules.empty()) {
        add_grid(builder, position, text_of(first), solution, title, touches_grid);
        builder.apply(stated);
      } else {
        builder.add_malformed(position, "rules in text are not applied, only those in JSON: " +
                                            quote(trim(line_at(rules, 0).text)));
      }
      if (!title.empty()) builder.add_field({kTitleField, title, false});
    }
    StatedRules unused;
    pass_heading(batch, previous_end, text.size(), unused);
    batch.line_breaks = line_breaks + count_line_breaks(text.substr(counted));
  }

 private:
  // Counts the lines between two blocks. Returns where the titles, comments and frame among them
  // begin, and the last title.
  std::pair<std::size_t, std::string_view> pass_heading(Records& batch, std::size_t from,
                                                        std::size_t end,
                                                        StatedRules& stated) const {
    std::size_t begin = end;
    std::string_view title;
    for (Line line{.end = from}; line.end < end;) {
      line = line_at(batch.text.view(), line.end);
      const bool is_count = line.begin < body_in(batch) && !is_empty_row(line.text);
      batch.skipped.add(is_count ? Skip::kHeader : kind_of_skipped(line.text));
      if (is_count || is_empty_row(line.text)) continue;
      begin = std::min(begin, line.begin);
      note_rules_in_comment(line.text, stated);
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
    if (rows.size() == side + 1 && rows.front() == numbered_columns_) {
      rows.erase(rows.begin());
    } else if (rows.size() > side && !is_empty_row(rows.front())) {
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

  // A flat list of all cells, which NumPy breaks into lines.
  std::string_view wrapped_list(std::string_view text, std::size_t rows) const {
    const auto side = static_cast<std::size_t>(lines_.side());
    if (rows == side) return {};
    std::string_view list = text.substr(std::min(text.find('['), text.size()));
    list = list.substr(0, list.rfind(']') + 1);
    return count_cells(list).words == side * side ? list : std::string_view();
  }

  // The fast path: nothing but plain rows and rulers.
  bool add_if_plain(RecordBuilder& builder, Position position, std::string_view text) const {
    const int side = lines_.side();
    std::array<char, std::size_t{kLargestSide} * (kLargestSide + 1)> cells;
    int rows = 0;
    for (Line line; line.end < text.size();) {
      line = line_at(text, line.end);
      if (rows <= side && lines_.read_plain_row(line.text, &cells[rows * side])) {
        ++rows;
      } else if (!lines_.is_filler(line.text)) {
        return false;
      }
    }
    const std::string_view grid(cells.data(), side * side);
    if (rows != side) return false;
    builder.add(position, grid);
    return true;
  }

  void add_grid(RecordBuilder& builder, Position position, std::string_view text,
                std::string_view solution, std::string_view title, bool touches_grid) const {
    const SideBySide strips = grids_under(title);
    std::string beside;
    if (strips.has_several() || !add_if_plain(builder, position, text)) {
      beside = add_rows(builder, position, text, strips, touches_grid);
    }
    builder.set_stored(solution.empty() ? beside : solution);
    if (title.empty() || is_comment(title)) return;
    StatedRules stated;
    stated.note_prose("its title", title);
    builder.apply(stated);
  }

  // Returns the solution that is drawn beside them, if the run reads it.
  std::string add_rows(RecordBuilder& builder, Position position, std::string_view text,
                       const SideBySide& strips, bool touches_grid) const {
    std::vector<std::string_view> rows = rows_in(text);
    std::string beside;
    if (rows.size() == 1 && lines_.kind_of(rows[0]) == GridLine::kPuzzle) {
      builder.add(position, lines_.puzzle_on(rows[0]));
    } else if (const std::string_view list = wrapped_list(text, rows.size()); !list.empty()) {
      builder.add(position, list);
    } else {
      for (std::string_view& row : rows) {
        if (options_.reads_stored) beside.append(strips.solution.of(row)) += '\n';
        row = strips.puzzle.of(row);
      }
      CellWords cells;
      std::string fault = split_rows(rows, lines_.side(), cells);
      if (touches_grid && may_follow_shift(rows)) fault += kShiftWarning;
      if (const std::string inner = without_labels(cells, lines_.side()); !inner.empty()) {
        builder.add(position, inner);
      } else {
        fault.empty() ? builder.add(position, cells)
                      : builder.add_malformed(position, std::move(fault));
        if (!builder.is_spelled_as_usual()) reconsider(builder, rows);
      }
    }
    return beside;
  }

  // Without the name of a function before a list: in rows, words are damage and not prose.
  static void reconsider(RecordBuilder& builder, const std::vector<std::string_view>& rows) {
    std::string text;
    for (const std::string_view row : rows) text.append(row) += '\n';
    if (text.find('[') < text.find('\n')) text.erase(0, text.find('['));
    if (!is_prose(text)) builder.reconsider(text);
  }

  const GridLines lines_{layout_};
  const std::string numbered_columns_ = pandas_header(lines_.side());
  GridBlocks blocks_{lines_, layout_};
};

}  // namespace

std::shared_ptr<Reader> make_grid_reader(LayoutPtr layout, const ReadOptions& options) {
  return std::make_shared<GridReader>(std::move(layout), options);
}

}  // namespace bitdoku::io
