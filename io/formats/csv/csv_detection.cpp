#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "bytes/text_encoding.hpp"
#include "cells/damage.hpp"
#include "formats/csv/csv_format.hpp"
#include "formats/text/csv_row.hpp"
#include "formats/text/line_scanner.hpp"
#include "formats/text/sample.hpp"
#include "schema/chooser.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io {
namespace {

// The commonest key; of equally common ones, the last in order.
template <class Key>
Key commonest(const std::map<Key, int>& votes, Key otherwise) {
  const auto best = std::max_element(
      votes.rbegin(), votes.rend(), [](auto one, auto other) { return one.second < other.second; });
  return best == votes.rend() ? otherwise : best->first;
}

bool is_known_name(std::string_view name, const ReadOptions& options) {
  const auto is_stated = [&](const std::string& field) {
    return !field.empty() && !whole_number(field) && is_same_name(name, field);
  };
  return role_of(name) != FieldRole::kOther || is_stated(options.puzzle_field) ||
         is_stated(options.solution_field);
}

// Finds the delimiter, the header and the first rows, and asks the chooser about the columns.
class TableFinder {
 public:
  TableFinder(const TextSample& sample, const ReadOptions& options)
      : sample_(sample), options_(options) {}

  LayoutPtr run() {
    count_votes();

    const auto is_data = [&](const Line& line) {
      return sample_.is_beyond_titles(line) || has_damaged_grid(line);
    };
    const auto first_data = std::find_if(sample_.lines.begin(), sample_.lines.end(), is_data);
    const std::span<const Line> above(sample_.lines.begin(), first_data);
    table_.body = first_data == sample_.lines.end() ? sample_.first_puzzle() : first_data->begin;

    const Line* header = named_header(above);
    if (table_.delimiter == 0) {
      if (!is_stated_table(options_)) return nullptr;
      table_.delimiter = delimiters_for(options_)[0];
    }
    if (header == nullptr) header = unnamed_header(above);
    if (header == nullptr) take_in_damaged_rows(above);
    if (header != nullptr) read_header(*header);
    read_rows();
    table_.names.resize(std::max(table_.width, table_.names.size()));
    assign_columns();
    if (header == nullptr && table_.span == 1 && !is_stated_table(options_) &&
        has_loose_puzzles()) {
      return nullptr;
    }
    describe();
    return std::make_shared<CsvLayout>(std::move(table_));
  }

 private:
  void count_votes() {
    std::map<char, int> delimiters;
    std::map<int, int> sides;
    for (const PuzzleLine& found : sample_.puzzle_lines) {
      ++delimiters[found.delimiter];
      sides[found.side] += found.side == kSide ? 3 : 2;
    }
    table_.delimiter = commonest(delimiters, '\0');
    side_ = commonest(sides, kSide);
    for (const PuzzleLine& found : sample_.puzzle_lines) {
      if (found.delimiter != table_.delimiter || found.delimiter == 0) continue;
      ++widths_[split(found.line, found.delimiter).fields.size()];
      if (found.has_cell_columns) table_.span = kCells;
    }
    table_.width = commonest(widths_, std::size_t{1});
  }

  static CsvRow split(const Line& line, char delimiter) {
    CsvRow row;
    split_row(line.text, 0, delimiter, row);
    return row;
  }

  std::string_view delimiters() const {
    return table_.delimiter == 0 ? delimiters_for(options_).substr(0, 3)
                                 : std::string_view(&table_.delimiter, 1);
  }

  bool has_damaged_grid(const Line& line) const {
    if (is_skipped_line(line.text)) return false;
    for (const char delimiter : delimiters()) {
      for (const CsvField& field : split(line, delimiter).fields) {
        if (is_damaged_grid(field.text, side_)) return true;
      }
    }
    return false;
  }

  // The line that has the most known names. It gives the delimiter if no row has.
  const Line* named_header(std::span<const Line> above) {
    const Line* best = nullptr;
    std::ptrdiff_t most = 0;
    char best_delimiter = table_.delimiter;
    for (const Line& line : above) {
      for (const char delimiter : delimiters()) {
        const CsvRow row = split(line, delimiter);
        if (!fits_rows(line, row)) continue;
        const auto known = std::count_if(row.fields.begin(), row.fields.end(), [&](auto& field) {
          return is_known_name(field.text, options_);
        });
        // A later line wins a tie, as titles come first; an earlier delimiter does, too.
        if (known == 0 || known < most || (known == most && best == &line)) continue;
        best = &line;
        most = known;
        best_delimiter = delimiter;
      }
    }
    table_.delimiter = best_delimiter;
    return best;
  }

  bool fits_rows(const Line& line, const CsvRow& row) const {
    const std::size_t count = row.fields.size();
    if (count == 1 && is_comment(line.text)) return false;
    if (table_.delimiter != 0) return count >= std::min<std::size_t>(2, table_.width - 1);
    // Only a column of bare puzzles has no delimiter; other lines are not under a header.
    return std::all_of(sample_.puzzle_lines.begin(), sample_.puzzle_lines.end(),
                       [&](const PuzzleLine& found) {
                         return found.delimiter != 0 ||
                                trim(found.line.text).size() <= found.grids[0].size() + 2;
                       }) &&
           (count == 1 || sample_.puzzle_lines.empty() || !is_comment(line.text));
  }

  // The last line that has a word above each grid, or the column numbers that pandas writes.
  const Line* unnamed_header(std::span<const Line> above) const {
    for (auto line = above.rbegin(); line != above.rend(); ++line) {
      const CsvRow row = split(*line, table_.delimiter);
      if (is_comment(line->text) && row.fields.size() != table_.width) continue;
      const auto is_filled = [](const CsvField& field) { return !trim(field.text).empty(); };
      const auto filled = std::count_if(row.fields.begin(), row.fields.end(), is_filled);
      const auto is_name = [&](const CsvField& field) {
        const std::string_view text = trim(field.text);
        const auto column = static_cast<std::uint64_t>(&field - row.fields.data());
        const std::uint64_t first = is_filled(row.fields[0]) ? 0 : 1;
        return text.empty() || whole_number(text) == column - first ||
               std::any_of(text.begin(), text.end(),
                           [](char byte) { return !is_digit(byte) && byte != '.' && byte != '-'; });
      };
      const bool is_wide = row.fields.size() + 1 >= table_.width &&
                           (filled > 1 || !is_filled(row.fields[0]) || table_.width == 1);
      if (filled > 0 && is_wide && std::all_of(row.fields.begin(), row.fields.end(), is_name)) {
        return &*line;
      }
    }
    return nullptr;
  }

  // Without a header, a line with several values above the first good row is a damaged row.
  void take_in_damaged_rows(std::span<const Line> above) {
    for (const Line& line : above) {
      const CsvRow row = split(line, table_.delimiter);
      const auto filled = std::count_if(row.fields.begin(), row.fields.end(),
                                        [](auto& field) { return !trim(field.text).empty(); });
      const bool is_short_grid = resembles_puzzle(row.fields[0].text, Alphabet({}, kSide));
      if (is_comment(line.text) ||
          !(is_short_grid || (filled > 1 && row.fields.size() == table_.width)))
        continue;
      table_.body = line.begin;
      return;
    }
  }

  void read_header(const Line& line) {
    CsvRow row;
    // A name can hold a line break, but the header ends before the first puzzle.
    split_row(sample_.text.substr(0, table_.body), line.begin, table_.delimiter, row);
    table_.body = line_at(sample_.text, row.stop).end;
    table_.framing.prefix = sample_.text.substr(line.begin, table_.body - line.begin);
    std::string storage;
    for (const CsvField& field : row.fields) {
      const std::string name = field.unescaped();
      table_.names.emplace_back(as_utf8(trim(name), storage));
    }
    // NumPy writes its header as a comment.
    if (table_.names[0].starts_with("# ")) table_.names[0].erase(0, 2);
    if (widths_[table_.names.size()] >= widths_[table_.width]) table_.width = table_.names.size();
    while (table_.names.size() > 1 && table_.names.back().empty()) table_.names.pop_back();
  }

  void read_rows() {
    for (const Line& line : sample_.lines) {
      if (line.begin < table_.body || rows_.size() == kMostRows) continue;
      CsvRow row = split(line, table_.delimiter);
      if (row.is_empty() || (is_comment(line.text) && row.fields.size() == 1)) continue;
      rows_.push_back(std::move(row));
    }
    if (has_unnamed_row_names()) table_.names.emplace(table_.names.begin());
  }

  // R leaves the column of row names out of the header, so each name is left of its values.
  bool has_unnamed_row_names() const {
    const std::vector<std::string>& names = table_.names;
    if (rows_.empty() || names.size() + 1 != table_.width) return false;
    const auto is_puzzle = [](const std::string& name) {
      return role_of(name) == FieldRole::kPuzzle;
    };
    const auto named = std::find_if(names.begin(), names.end(), is_puzzle);
    if (named == names.end()) return false;
    const std::size_t column = named - names.begin();
    const CsvRow& first = rows_[0];
    if (column == 0 && whole_number(first.grid(0)) == 1U) return !first.grid(names.size()).empty();
    const auto has_puzzle_in = [&](std::size_t index) {
      return std::any_of(rows_.begin(), rows_.end(), [&](const CsvRow& row) {
        const auto facts = identify_grid(row.grid(index), options_);
        return facts && !facts->is_full;
      });
    };
    return whole_number(first.grid(0)) && !has_puzzle_in(column) && has_puzzle_in(column + 1);
  }

  void assign_columns() {
    if (table_.span > 1) {
      table_.puzzle = first_cell_column();
      if (table_.width >= 2 * kCells) table_.solution = table_.puzzle + kCells;
      table_.spelling = detect_spelling({}, options_);
      return;
    }
    std::vector<std::vector<std::string>> values;
    for (const CsvRow& row : rows_) {
      values.emplace_back();
      for (const CsvField& field : row.fields) values.back().emplace_back(field.grid());
    }
    const Roles roles = choose_columns(table_.names, values, options_, side_);
    table_.puzzle = roles.puzzle.value_or(0);
    table_.solution = roles.solution.value_or(kNoColumn);
    table_.clues = roles.clues.value_or(kNoColumn);
    table_.regions = roles.regions.value_or(kNoColumn);
    table_.puzzle_field = option_for(table_.puzzle);
    table_.solution_field = option_for(table_.solution);
    table_.clues_field = option_for(table_.clues);
    std::vector<std::string> grids;
    for (const std::size_t column : {table_.puzzle, table_.solution}) {
      if (column == kNoColumn) continue;
      table_.width = std::max(table_.width, column + 1);
      for (const CsvRow& row : rows_) {
        const std::string_view text = row.grid(column);
        grids.push_back(looks_like_puzzle(text, options_)
                            ? std::string(text)
                            : grid_in_prose(text, Wanted::kPuzzle, options_));
      }
    }
    table_.spelling =
        detect_spelling(std::vector<std::string_view>(grids.begin(), grids.end()), options_);
  }

  std::string option_for(std::size_t column) const {
    if (column == kNoColumn) return "";
    const std::string& name = table_.names[column];
    const bool is_clear =
        !name.empty() && !whole_number(name) && std::ranges::count(table_.names, name) == 1;
    return is_clear ? name : std::to_string(column + 1);
  }

  void describe() {
    table_.format = "csv";
    if (table_.delimiter == '\t') table_.stated_format = "tsv";
    table_.arrangement = fmt::format(", in column {} of {} between {}", table_.puzzle + 1,
                                     table_.width, quote({&table_.delimiter, 1}));
    table_.has_stored_solutions = table_.solution != kNoColumn;
    table_.has_long_rows = std::ranges::any_of(rows_, &CsvRow::spans_lines);
    // Each name is there once, so that kept fields stay apart.
    std::set<std::string> taken;
    for (std::size_t column = 0; column < table_.names.size(); ++column) {
      std::string& name = table_.names[column];
      if (column == table_.regions || may_state_rules(name, options_))
        table_.rule_columns.push_back(column);
      if (name.empty()) name = column_name(column);
      if (!taken.insert(name).second) name += fmt::format("_{}", column + 1);
      if (!table_.is_puzzle(column)) table_.field_names.push_back(name);
    }
    sample_.complete(table_);
    std::string& header = table_.framing.prefix;
    if (!header.empty() && !is_line_break(header.back())) header += table_.framing.line_end;
  }

  // Whether a line has its puzzle outside the puzzle column, as in a list with free text beside it.
  bool has_loose_puzzles() const {
    CsvRow row;
    return std::any_of(
        sample_.puzzle_lines.begin(), sample_.puzzle_lines.end(), [&](const PuzzleLine& found) {
          split_row(found.line.text, 0, table_.delimiter, row);
          const std::string_view field = trim(row.grid(table_.puzzle));
          return found.has_blanks &&
                 std::none_of(found.grids.begin(), found.grids.end(),
                              [&](std::string_view grid) { return trim(grid) == field; });
        });
  }

  // With a column for each cell, one more may be an index before them or a label after them.
  std::size_t first_cell_column() const {
    if (table_.width % kCells != 1) return table_.width % kCells;
    if (table_.names.size() == table_.width && !table_.names[1].empty() &&
        !table_.names.back().empty()) {
      const auto stem = [&](std::size_t column) {
        std::string name = table_.names[column];
        std::erase_if(name, is_digit);
        return name;
      };
      const bool is_first_odd = stem(0) != stem(1);
      const bool is_last_odd = stem(table_.width - 1) != stem(table_.width - 2);
      if (is_first_odd != is_last_odd) return is_first_odd ? 1 : 0;
    }
    const auto sound_rows = [&](std::size_t first) {
      return std::count_if(rows_.begin(), rows_.end(), [&](const CsvRow& row) {
        if (row.fields.size() != table_.width) return false;
        const std::string_view grid(row.fields[first].text.begin(),
                                    row.fields[first + kCells - 1].text.end());
        return looks_like_puzzle(grid, {}) && is_without_repeats(grid, kSide, kSide);
      });
    };
    return sound_rows(0) > sound_rows(1) ? 0 : 1;
  }

  static constexpr std::size_t kMostRows = 200;

  const TextSample& sample_;
  const ReadOptions& options_;
  CsvLayout table_;
  std::vector<CsvRow> rows_;
  int side_ = kSide;
  std::map<std::size_t, int> widths_;
};

}  // namespace

LayoutPtr sniff_csv(const Head& head, const ReadOptions& options) {
  const TextSample& sample = sample_text(head, options);
  return sample.lines.empty() ? nullptr : TableFinder(sample, options).run();
}

}  // namespace bitdoku::io
