#include "formats/text/survey.hpp"

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/repeats.hpp"
#include "formats/text/csv_row.hpp"
#include "formats/text/line_scanner.hpp"
#include "formats/text/panes.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kMostLines = 20'000;
constexpr std::size_t kLinesAhead = 100;
constexpr std::size_t kBytesAhead = std::size_t{256} << 10;
constexpr std::size_t kShortestPuzzle = 9;

// Keeps the grids of one size: 9x9 if there is one, or else the largest.
void note_grid(Find& find, std::string_view text, const ReadOptions& options) {
  const auto facts = text.size() < kShortestPuzzle ? std::nullopt : identify_grid(text, options);
  if (!facts) return;
  if (!find.grids.empty() && facts->side != find.side) {
    if (find.side == kSide || (facts->side != kSide && facts->side < find.side)) return;
    find.grids.clear();
    find.has_blanks = false;
  }
  find.grids.push_back(text);
  find.side = facts->side;
  find.has_blanks |= !facts->is_full;
}

// What someone who types a puzzle and misses a cell has to be told at once.
bool is_mistyped_puzzle(std::string_view line) {
  constexpr std::size_t kSlack = 8;
  return line.size() + kSlack >= kCells && line.size() <= kCells + kSlack &&
         count_cells(line).fields == 1 && resembles_puzzle(line, Alphabet({}, kSide));
}

// A sparse row of a large grid can pass for a small puzzle.
bool may_be_row(const Find& find) {
  return find.side < kSide && is_row_without_repeats(find.line.text, find.side * find.side);
}

// Too few for a small puzzle to have one solution.
bool has_few_givens(const Find& find) {
  const auto is_given = [](char byte) { return is_alphanumeric(byte) && byte != '0'; };
  return std::count_if(find.line.text.begin(), find.line.text.end(), is_given) < find.side;
}

class Surveyor {
 public:
  Surveyor(const Head& head, const ReadOptions& options)
      : head_(head), options_(options), tokenizer_(options.symbols), grid_finder_(options) {
    survey_.text = head.text.substr(0, whole_lines(head.text, head.at_end));
  }

  std::optional<Survey> run() {
    Line line;
    while (!is_done(line.end)) {
      if (line.end == survey_.text.size()) {
        if (head_.at_end) break;
        return std::nullopt;
      }
      line = line_at(survey_.text, line.end);
      if (!look_at(line)) return std::nullopt;
    }
    survey_.text = survey_.text.substr(0, line.end);
    if (survey_.grids.empty() && grid_finder_.odd_grid()) {
      survey_.grids.push_back(*grid_finder_.odd_grid());
    }
    return std::move(survey_);
  }

 private:
  bool is_done(std::size_t offset) {
    if (is_decided_ || survey_.lines.size() - comments_ >= kMostLines || offset >= kLongestSurvey)
      return true;
    if (survey_.finds.empty() && survey_.grids.empty()) {
      lines_before_ = survey_.lines.size();
      bytes_before_ = offset;
      return false;
    }
    return survey_.lines.size() - lines_before_ > kLinesAhead ||
           offset - bytes_before_ > kBytesAhead;
  }

  // Extends `line` if it is a row that spans several. False if that takes a longer head.
  bool look_at(Line& line) {
    if (is_comment(line.text)) {
      panes_ = panes_under(line.text);
    } else {
      line.text = panes_.puzzle.of(line.text);
    }
    Find find{line};
    const bool is_skipped = is_skipped_line(line.text);
    if (options_.format != "grid") {
      if (!is_skipped && !look_for_row(find)) return false;
      if (is_skipped) look_for_numbered_row(find);
      if (!is_skipped && find.grids.empty()) look_for_tokens(find);
    }
    line = find.line;
    // Beyond a header's worth, comments are not worth keeping, and must not end the survey.
    const bool is_kept = !is_skipped || !find.grids.empty() || comments_ < kMostLines;
    if (is_kept && !trim(line.text).empty()) {
      survey_.lines.push_back(line);
      comments_ += is_skipped ? 1 : 0;
    }

    // A solution beside other fields may be all that is left of a damaged row.
    bool is_record = !find.grids.empty() && (find.has_blanks || find.delimiter == 0);
    // A row with one grid may have lost its solution; only later rows can show that column.
    needs_more_rows_ |= options_.reads_stored && options_.solution_field.empty() &&
                        find.delimiter != 0 && find.grids.size() == 1;
    const bool may_be_grids = options_.format == "auto" || options_.format == "grid";
    if (may_be_grids && (find.grids.empty() || may_be_row(find))) {
      if (is_record && !options_.box && has_few_givens(find)) is_record = false;
      if (auto grid = grid_finder_.add(line)) {
        if (survey_.grids.empty()) survey_.has_drawn_solution = panes_.solution.exists();
        survey_.grids.push_back(std::move(*grid));
        is_record = true;
      }
    }
    if (!find.grids.empty()) survey_.finds.push_back(std::move(find));
    is_record |= survey_.lines.size() == 1 && !is_skipped && is_mistyped_puzzle(line.text);
    is_decided_ = is_record && !head_.can_look_ahead && !needs_more_rows_;
    return true;
  }

  bool look_for_row(Find& find) {
    const std::size_t begin = find.line.begin;
    // Lines that one row has already run over start no long row, or the time would be quadratic.
    const bool may_span = begin >= scanned_;
    const std::string_view reach =
        survey_.text.substr(0, may_span ? begin + kLongestSurvey : find.line.end);
    for (const char delimiter : delimiters_for(options_)) {
      if (find.line.text.find(delimiter) == reach.npos && find.line.text.find('"') == reach.npos) {
        continue;
      }
      split_row(reach, begin, delimiter, row_,
                [&](std::string_view line) { return is_whole_row(line, delimiter); });
      const bool may_close = may_span && !head_.at_end && reach.size() < begin + kLongestSurvey;
      if (row_.ran_out && may_close) return false;
      scanned_ = std::max(scanned_, row_.stop);
      if (row_.fields.size() == 1 && !row_.spans_lines) continue;
      for (const CsvField& field : row_.fields) note_grid(find, field.grid(), options_);
      if (find.grids.empty()) look_for_cell_columns(find);
      if (find.grids.empty()) continue;
      find.delimiter = delimiter;
      find.line = {reach.substr(begin, row_.stop - begin), begin,
                   line_at(survey_.text, row_.stop).end};
      break;
    }
    return true;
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
  void look_for_cell_columns(Find& find) {
    const std::size_t count = row_.fields.size();
    if (count <= kCells || count > 2 * kCells + 1 || count % kCells > 1) return;
    // Unless an earlier row fills it, an empty last field is only a delimiter after the last cell.
    fills_last_column_ |= !trim(row_.fields.back().text).empty();
    if (count == kCells + 1 && !fills_last_column_) return;
    for (std::size_t indent = 0; indent <= count % kCells && find.grids.empty(); ++indent) {
      for (std::size_t first = count % kCells - indent; first + kCells <= count; first += kCells) {
        const CsvField& last = row_.fields[first + kCells - 1];
        note_grid(find, {row_.fields[first].text.begin(), last.text.end()}, options_);
      }
    }
    find.has_cell_columns = !find.grids.empty();
  }

  // "#1,puzzle" is no comment.
  void look_for_numbered_row(Find& find) {
    for (const char delimiter : delimiters_for(options_)) {
      split_row(find.line.text, 0, delimiter, row_);
      const std::string_view id = row_.fields[0].text;
      if (!id.starts_with('#') || id.size() > kShortestPuzzle || !whole_number(id.substr(1)))
        continue;
      for (const CsvField& field : row_.fields) note_grid(find, field.grid(), options_);
      if (!find.grids.empty()) find.delimiter = delimiter;
    }
  }

  void look_for_tokens(Find& find) {
    constexpr std::size_t kMostGrids = 3;
    for (std::string_view rest = find.line.text; !rest.empty() && find.grids.size() < kMostGrids;) {
      note_grid(find, tokenizer_.take(rest), options_);
    }
    if (find.grids.empty()) note_grid(find, trim(find.line.text), options_);
  }

  const Head& head_;
  const ReadOptions& options_;
  Tokenizer tokenizer_;
  GridFinder grid_finder_;
  Panes panes_;
  CsvRow row_;
  std::size_t scanned_ = 0;
  std::size_t comments_ = 0;
  Survey survey_;
  bool is_decided_ = false;
  bool fills_last_column_ = false;
  bool needs_more_rows_ = false;
  std::size_t lines_before_ = 0;  // the first record
  std::size_t bytes_before_ = 0;
};

}  // namespace

std::size_t Survey::first_find() const {
  if (!finds.empty()) return finds.front().line.begin;
  return lines.empty() ? 0 : lines.back().end;
}

std::optional<Survey> survey_text(const Head& head, const ReadOptions& options) {
  return Surveyor(head, options).run();
}

bool is_stated_table(const ReadOptions& options) {
  return !options.puzzle_field.empty() || !options.solution_field.empty() ||
         options.format == "csv" || options.format == "tsv";
}

std::string_view delimiters_for(const ReadOptions& options) {
  if (options.format == "line" || options.format == "pairs" || options.format == "grid") return "";
  if (options.format == "tsv") return "\t";
  return is_stated_table(options) ? ",;\t|: " : ",;\t";
}

}  // namespace bitdoku::io
