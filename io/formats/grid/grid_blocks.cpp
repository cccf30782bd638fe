#include "formats/grid/grid_blocks.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cells/region_map.hpp"
#include "cells/respelling.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io {
namespace {

// The section of an .sdk file that holds a player's progress on the puzzle above it.
constexpr std::string_view kStateSection = "[State]";

// Whether the lines from `begin` on are a grid with no given twice in a row, a column or a box.
bool is_sound_grid(std::string_view text, std::size_t begin, const Alphabet& alphabet,
                   Shape shape) {
  std::array<DigitSet, kSide> columns{};
  std::array<DigitSet, kSide> boxes{};
  Line line{.end = begin};
  for (int row = 0; row < shape.side; ++row) {
    line = line_at(text, line.end);
    int column = 0;
    for (const char symbol : line.text) {
      const int digit = alphabet.digit_of(symbol);
      if (digit == Alphabet::kNoDigit) continue;
      if (column == shape.side) return false;
      const DigitSet bit = digit == 0 ? 0 : DigitSet{1} << digit;
      DigitSet& box = boxes[row / shape.box_rows * shape.box_rows + column / shape.box_columns];
      if (((columns[column] | box) & bit) != 0) return false;
      columns[column++] |= bit;
      box |= bit;
    }
    if (column != shape.side) return false;
  }
  return true;
}

}  // namespace

std::size_t GridBlocks::cut(std::string_view text, std::size_t body, bool at_end,
                            RawVector<Position>& blocks) {
  text_ = text;
  body = std::min(body, text.size());
  resume_ = std::max(resume_, body);
  const GridCutter cutter(lines_, layout_, text, at_end);
  while (auto grid = cutter.next(resume_, has_blocks_)) {
    const std::optional<std::size_t> end = realigned_end(*grid, at_end);
    if (!end) break;
    grid->end = static_cast<std::uint32_t>(*end);
    add_grid(*grid, add_gap(resume_, grid->begin));
  }
  if (at_end) {
    const std::string_view title = add_gap(resume_, text.size());
    // Text without any grid is not a list of none.
    if (!has_blocks_ && !title.empty() && !is_comment(title))
      add(Block::kPuzzle, body, text.size());
  }
  auto kept = held_.end();
  while (layout_.waits && !at_end && kept != held_.begin()) {
    --kept;
    if (kind_of(*kept) == Block::kPuzzle) break;
  }
  const std::size_t length = at_end ? text.size() : kept == held_.begin() ? body : kept[-1].end;
  std::for_each(held_.begin(), kept, [&](const Position& block) { blocks.push_back(block); });
  held_.erase(held_.begin(), kept);
  for (Position& block : held_) {
    block.begin -= length;
    block.end -= length;
  }
  resume_ -= std::min(resume_, length);
  return length;
}

void GridBlocks::add(Block kind, std::size_t begin, std::size_t end) {
  const auto is_puzzle = [](const Position& block) { return kind_of(block) == Block::kPuzzle; };
  if (kind == Block::kRules &&
      !(layout_.waits && std::any_of(held_.rbegin(), held_.rend(), is_puzzle))) {
    kind = Block::kLooseRules;
  }
  held_.push_back({static_cast<std::uint32_t>(kind), static_cast<std::uint32_t>(begin),
                   static_cast<std::uint32_t>(end)});
  resume_ = end;
  has_blocks_ = true;
}

// Makes blocks of the lines that may be a grid or a rule. Returns the last title after them.
std::string_view GridBlocks::add_gap(std::size_t begin, std::size_t end) {
  constexpr int kFewestRows = 3;  // fewer may be a date and a serial number
  struct Run {
    Block kind = Block::kPuzzle;
    std::size_t begin = 0;
    std::size_t end = 0;
    int lines = 0;
    bool is_sure = false;
  } run;
  std::string_view title;
  const auto end_run = [&] {
    if (run.is_sure || run.lines >= (run.kind == Block::kRules ? 2 : kFewestRows)) {
      add(run.kind, run.begin, run.end);
      title = {};
    }
    run = {};
  };
  for (Line line{.end = begin}; line.end < end;) {
    line = line_at(text_, line.end);
    const GridLine kind = lines_.kind_of(line.text);
    if (kind == GridLine::kRuler) continue;
    const bool is_text = kind != GridLine::kEmpty && kind != GridLine::kComment;
    const bool has_cell = is_text && names_cell(line.text);
    const bool is_rule = has_cell || (is_text && topic_of(trim(line.text)) >= Topic::kClues);
    const bool is_row =
        is_text && !is_prose(line.text) && std::ranges::any_of(line.text, is_digit_or_blank);
    const bool goes_on = run.kind == Block::kRules ? is_rule || is_row || (is_text && !run.is_sure)
                                                   : is_row && !is_rule;
    if (!goes_on) end_run();
    if (goes_on || is_rule || is_row) {
      if (run.lines++ == 0) run = {is_rule ? Block::kRules : Block::kPuzzle, line.begin, 0, 1};
      run.end = line.end;
      run.is_sure |= has_cell || is_surely_cells(line.text);
    }
    if (kind != GridLine::kEmpty) title = trim(line.text);
  }
  end_run();
  return title;
}

void GridBlocks::add_grid(Position grid, std::string_view title) {
  if (title == kStateSection) return add(Block::kUnread, grid.begin, grid.end);
  if (is_region_map(text_.substr(grid.begin, grid.end - grid.begin), lines_.side())) {
    return add(Block::kRules, grid.begin, grid.end);
  }
  std::string name;
  std::string number;
  for (const char byte : title) (is_digit(byte) ? number : name) += byte;
  const bool is_solution = !name.empty() && role_of(name) == FieldRole::kSolution;
  // A book may list its solutions after all its puzzles.
  const bool is_its_own =
      lacks_solution_ && (number.empty() || number_.empty() || number == number_);
  const Block solution = layout_.waits ? Block::kSolution : Block::kUnread;
  add(is_solution && is_its_own ? solution : Block::kPuzzle, grid.begin, grid.end);
  lacks_solution_ = !is_solution;
  number_ = std::move(number);
}

// Where grids touch, one with a row missing or extra would shift all that follow. It shows as
// givens that clash, before grids that are sound only a row higher or lower. Nothing if it takes
// more text.
std::optional<std::size_t> GridBlocks::realigned_end(Position grid, bool at_end) const {
  const Shape shape = layout_.spelling.rules.shape;
  const std::size_t side = shape.side;
  const auto is_sound = [&](std::size_t begin) {
    return is_sound_grid(text_, begin, lines_.alphabet(), shape);
  };
  if (!layout_.is_tight || !layout_.can_look_ahead || side > kSide || !shape.has_boxes() ||
      is_sound(grid.begin)) {
    return grid.end;
  }
  std::vector<std::size_t> starts = {grid.begin};
  while (starts.size() <= 3 * side + 1) {
    if (starts.back() == text_.size() && !at_end) return std::nullopt;
    starts.push_back(line_at(text_, starts.back()).end);
  }
  if (starts[side] != grid.end || is_sound(grid.end)) return grid.end;
  for (const std::size_t rows : {side - 1, side + 1}) {
    const std::size_t second = starts[rows + side];
    if (is_sound(starts[rows]) && (is_sound(second) || trim(line_at(text_, second).text).empty())) {
      return starts[rows];
    }
  }
  return grid.end;
}

}  // namespace bitdoku::io
