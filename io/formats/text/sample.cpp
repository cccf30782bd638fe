#include "formats/text/sample.hpp"

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/region_map.hpp"
#include "cells/respelling.hpp"
#include "core/error.hpp"
#include "formats/text/csv_row.hpp"
#include "formats/text/line_scanner.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kMostLines = 20'000;
constexpr std::size_t kLinesAhead = 100;
constexpr std::size_t kBytesAhead = std::size_t{256} << 10;
constexpr std::size_t kShortestPuzzle = 9;

// Keeps the grids of one size: 9x9 if there is one, or else the largest.
void note_grid(PuzzleLine& found, std::string_view text, const ReadOptions& options) {
  const auto facts = text.size() < kShortestPuzzle ? std::nullopt : identify_grid(text, options);
  if (!facts || is_jigsaw_map(text, facts->side)) return;
  if (!found.grids.empty() && facts->side != found.side) {
    if (found.side == kSide || (facts->side != kSide && facts->side < found.side)) return;
    found.grids.clear();
    found.has_blanks = false;
  }
  found.grids.push_back(text);
  found.side = facts->side;
  found.has_blanks |= !facts->is_full;
}

// What someone who types a puzzle and misses a cell has to be told at once.
bool is_mistyped_puzzle(std::string_view line) {
  constexpr std::size_t kSlack = 8;
  return line.size() + kSlack >= kCells && line.size() <= kCells + kSlack &&
         count_cells(line).fields == 1 && resembles_puzzle(line, Alphabet({}, kSide));
}

// A sparse row of a large grid can pass for a small puzzle.
bool may_be_row(const PuzzleLine& found) {
  return found.side < kSide && is_without_repeats(found.line.text, 1, found.side * found.side);
}

// Too few for a small puzzle to have one solution.
bool has_few_givens(const PuzzleLine& found) {
  const auto is_given = [](char byte) { return is_alphanumeric(byte) && byte != '0'; };
  return std::count_if(found.line.text.begin(), found.line.text.end(), is_given) < found.side;
}

class Sampler {
 public:
  Sampler(const Head& head, const ReadOptions& options)
      : head_(head), options_(options), tokenizer_(options.symbols), grid_finder_(options) {
    sample_.text = head.text.substr(0, whole_lines(head.text, head.at_end));
  }

  TextSample run() {
    Line line;
    while (!is_done(line.end)) {
      head_.need_more_unless(line.end < sample_.text.size());
      if (line.end == sample_.text.size()) break;
      line = line_at(sample_.text, line.end);
      look_at(line);
    }
    sample_.text = sample_.text.substr(0, line.end);
    if (sample_.grids.empty() && grid_finder_.odd_grid()) {
      sample_.grids.push_back(*grid_finder_.odd_grid());
    }
    return std::move(sample_);
  }

 private:
  bool is_done(std::size_t offset) {
    if (is_decided_ || sample_.lines.size() - comments_ >= kMostLines || offset >= kLongestSample)
      return true;
    if (sample_.puzzle_lines.empty() && sample_.grids.empty()) {
      lines_before_ = sample_.lines.size();
      bytes_before_ = offset;
      return false;
    }
    return sample_.lines.size() - lines_before_ > kLinesAhead ||
           offset - bytes_before_ > kBytesAhead;
  }

  // Extends `line` if it is a row that spans several.
  void look_at(Line& line) {
    if (is_comment(line.text)) {
      strips_ = grids_under(line.text);
    } else {
      line.text = strips_.puzzle.of(line.text);
    }
    PuzzleLine found{line};
    const bool is_skipped = is_skipped_line(line.text);
    if (options_.format != "grid") {
      is_skipped ? look_for_numbered_row(found) : look_for_row(found);
      if (!is_skipped && found.grids.empty()) look_for_tokens(found);
    }
    line = found.line;
    // Beyond a header's worth, comments are not worth keeping, and must not end the sample.
    const bool is_kept = !is_skipped || !found.grids.empty() || comments_ < kMostLines;
    if (is_kept && !trim(line.text).empty()) {
      sample_.lines.push_back(line);
      comments_ += is_skipped ? 1 : 0;
    }

    // A solution beside other fields may be all that is left of a damaged row.
    bool is_record = !found.grids.empty() && (found.has_blanks || found.delimiter == 0);
    // A row with one grid may have lost its solution; only later rows can show that column.
    needs_more_rows_ |= options_.reads_stored && options_.solution_field.empty() &&
                        found.delimiter != 0 && found.grids.size() == 1;
    const bool may_be_grids = options_.format == "auto" || options_.format == "grid";
    if (may_be_grids && (found.grids.empty() || may_be_row(found))) {
      if (is_record && !options_.box && has_few_givens(found)) is_record = false;
      if (auto grid = grid_finder_.add(line)) {
        if (sample_.grids.empty()) sample_.has_drawn_solution = strips_.solution.exists();
        sample_.grids.push_back(std::move(*grid));
        is_record = true;
      }
    }
    if (!found.grids.empty()) sample_.puzzle_lines.push_back(std::move(found));
    is_record |= sample_.lines.size() == 1 && !is_skipped && is_mistyped_puzzle(line.text);
    is_record |= options_.format == kEachLine;
    is_decided_ = is_record && !head_.can_look_ahead && !needs_more_rows_;
  }

  void look_for_row(PuzzleLine& found) {
    const std::size_t begin = found.line.begin;
    // Lines that one row has already run over start no long row, or the time would be quadratic.
    const bool may_span = begin >= scanned_;
    const std::string_view reach =
        sample_.text.substr(0, may_span ? begin + kLongestSample : found.line.end);
    for (const char delimiter : delimiters_for(options_)) {
      if (found.line.text.find(delimiter) == reach.npos &&
          found.line.text.find('"') == reach.npos) {
        continue;
      }
      split_row(reach, begin, delimiter, row_,
                [&](std::string_view line) { return is_whole_row(line, delimiter); });
      const bool may_close = may_span && reach.size() < begin + kLongestSample;
      head_.need_more_unless(!row_.ran_out || !may_close);
      scanned_ = std::max(scanned_, row_.stop);
      if (row_.fields.size() == 1 && !row_.spans_lines) continue;
      for (const CsvField& field : row_.fields) note_grid(found, field.grid(), options_);
      if (!found.has_blanks) look_for_prompt(found);
      if (found.grids.empty()) look_for_cell_columns(found);
      if (found.grids.empty()) continue;
      found.delimiter = delimiter;
      found.line = {reach.substr(begin, row_.stop - begin), begin,
                    line_at(sample_.text, row_.stop).end};
      break;
    }
  }

  // A field with a puzzle in its prose, beside a solution or under a name that says so. Otherwise
  // the line is one of a list, with a comma in its free text.
  void look_for_prompt(PuzzleLine& found) {
    if (found.grids.empty() && !row_.spans_lines && !has_puzzle_name_ &&
        !is_stated_table(options_)) {
      has_puzzle_name_ = std::ranges::any_of(row_.fields, [](const CsvField& field) {
        return role_of(field.text) == FieldRole::kPuzzle;
      });
      return;
    }
    for (const CsvField& field : row_.fields) {
      const auto facts =
          identify_grid(grid_in_prose(field.text, Wanted::kPuzzle, options_), options_);
      if (!facts || facts->is_full || (!found.grids.empty() && facts->side != found.side)) continue;
      found.grids.insert(found.grids.begin(), field.text);
      found.side = facts->side;
      found.has_blanks = true;
      return;
    }
  }

  bool is_whole_row(std::string_view line, char delimiter) const {
    CsvRow row;
    split_row(line, 0, delimiter, row);
    return row.fields.size() > row_.fields.size() &&
           std::any_of(
               row.fields.begin(), row.fields.begin() + row.clean_fields,
               [&](const CsvField& field) { return looks_like_puzzle(field.text, options_); });
  }

  // A column for each cell of a 9x9 puzzle, perhaps as many for the solution, and an index before
  // them or a label after them. A puzzle with nothing beside it is a line, not a table.
  void look_for_cell_columns(PuzzleLine& found) {
    const std::size_t count = row_.fields.size();
    if (count <= kCells || count > 2 * kCells + 1 || count % kCells > 1) return;
    // Unless an earlier row fills it, an empty last field is only a delimiter after the last cell.
    fills_last_column_ |= !trim(row_.fields.back().text).empty();
    if (count == kCells + 1 && !fills_last_column_) return;
    for (std::size_t indent = 0; indent <= count % kCells && found.grids.empty(); ++indent) {
      for (std::size_t first = count % kCells - indent; first + kCells <= count; first += kCells) {
        const CsvField& last = row_.fields[first + kCells - 1];
        note_grid(found, {row_.fields[first].text.begin(), last.text.end()}, options_);
      }
    }
    found.has_cell_columns = !found.grids.empty();
  }

  // "#1,puzzle" is no comment.
  void look_for_numbered_row(PuzzleLine& found) {
    for (const char delimiter : delimiters_for(options_)) {
      split_row(found.line.text, 0, delimiter, row_);
      const std::string_view id = row_.fields[0].text;
      if (!id.starts_with('#') || id.size() > kShortestPuzzle || !whole_number(id.substr(1)))
        continue;
      for (const CsvField& field : row_.fields) note_grid(found, field.grid(), options_);
      if (!found.grids.empty()) found.delimiter = delimiter;
    }
  }

  void look_for_tokens(PuzzleLine& found) {
    constexpr std::size_t kMostGrids = 3;
    for (std::string_view rest = found.line.text;
         !rest.empty() && found.grids.size() < kMostGrids;) {
      note_grid(found, tokenizer_.take(rest), options_);
    }
    if (found.grids.empty()) note_grid(found, trim(found.line.text), options_);
  }

  const Head& head_;
  const ReadOptions& options_;
  Tokenizer tokenizer_;
  GridFinder grid_finder_;
  SideBySide strips_;
  CsvRow row_;
  std::size_t scanned_ = 0;
  std::size_t comments_ = 0;
  TextSample sample_;
  bool is_decided_ = false;
  bool fills_last_column_ = false;
  bool needs_more_rows_ = false;
  bool has_puzzle_name_ = false;
  std::size_t lines_before_ = 0;  // the first record
  std::size_t bytes_before_ = 0;
};

// A control character in a damaged line is that line's fault, if there are sound ones beside it.
void refuse_binary(const TextSample& sample) {
  const auto is_control = [](unsigned char byte) { return byte < '\a'; };
  const std::size_t count = std::ranges::count_if(
      sample.lines, [&](const Line& line) { return std::ranges::any_of(line.text, is_control); });
  if (count <= sample.puzzle_lines.size() + sample.grids.size()) return;
  throw NoPuzzles(
      "this is a binary file: bitdoku reads text and NumPy arrays, plain, compressed or archived");
}

}  // namespace

std::size_t TextSample::first_puzzle() const {
  if (!puzzle_lines.empty()) return puzzle_lines.front().line.begin;
  return lines.empty() ? 0 : lines.back().end;
}

bool TextSample::is_beyond_titles(const Line& line) const {
  return line.begin >= first_puzzle() || (!grids.empty() && line.begin >= grids[0].begin) ||
         (!is_comment(line.text) && !puzzle_lines.empty() && line.text.size() < kCells &&
          names_cell(line.text) && line.text.find_first_of(",;\t") == line.text.npos);
}

std::uint64_t TextSample::number_of(const Line& line) const {
  return 1 + count_line_breaks(text.substr(0, line.begin));
}

void TextSample::complete(Layout& layout) const {
  layout.framing.line_end = first_line_end(text);
  for (const Line& line : lines) {
    if (line.begin >= layout.body) break;
    if (!layout.stated_records) {
      layout.stated_records = whole_number(trim(line.text));
      if (layout.stated_records) layout.stated_records_line = number_of(line);
    }
    const bool is_header = layout.framing.prefix.find(line.text) != std::string::npos;
    if (is_header || !layout.unapplied_rules.empty()) continue;
    StatedRules stated;
    stated.note_prose("", line.text);
    if (stated.is_empty()) continue;
    Rules rules = layout.spelling.rules;
    const std::string cause = stated.apply_to(rules);
    if (!cause.empty()) layout.unapplied_rules = "line " + std::to_string(number_of(line)) + cause;
  }
}

const TextSample& sample_text(const Head& head, const ReadOptions& options) {
  if (!head.sample) {
    head.sample = std::make_shared<TextSample>(Sampler(head, options).run());
    if (options.format != kEachLine) refuse_binary(*head.sample);
  }
  return *head.sample;
}

bool is_stated_table(const ReadOptions& options) {
  return !options.puzzle_field.empty() || !options.solution_field.empty() ||
         options.format == "csv" || options.format == "tsv";
}

std::string_view delimiters_for(const ReadOptions& options) {
  if (options.format != "auto" && !options.format.ends_with("sv")) return "";
  if (options.format == "tsv") return "\t";
  return is_stated_table(options) ? ",;\t|: " : ",;\t";
}

}  // namespace bitdoku::io
