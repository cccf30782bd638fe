#include "formats/csv/csv_header.hpp"

#include <algorithm>
#include <map>

#include "bytes/text_encoding.hpp"
#include "cells/damage.hpp"
#include "formats/text/line_scanner.hpp"
#include "schema/field_names.hpp"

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

class TableFinder {
 public:
  TableFinder(const Survey& survey, const ReadOptions& options)
      : survey_(survey), options_(options) {}

  std::optional<CsvTable> run() {
    count_votes();
    const Alphabet alphabet(plain_notation(table_.side), table_.side);
    const auto is_data = [&](const Line& line) {
      return line.begin >= survey_.first_find() || has_damaged_grid(line, alphabet);
    };
    const auto first_data = std::find_if(survey_.lines.begin(), survey_.lines.end(), is_data);
    const std::span<const Line> above(survey_.lines.begin(), first_data);
    table_.body = first_data == survey_.lines.end() ? survey_.first_find() : first_data->begin;

    const Line* header = named_header(above);
    if (table_.delimiter == 0) {
      if (!is_stated_table(options_)) return std::nullopt;
      table_.delimiter = delimiters_for(options_)[0];
    }
    if (header == nullptr) header = unnamed_header(above);
    if (header == nullptr) take_in_damaged_rows(above);
    if (header != nullptr) read_header(*header);
    read_rows();
    return std::move(table_);
  }

 private:
  void count_votes() {
    std::map<char, int> delimiters;
    std::map<int, int> sides;
    for (const Find& find : survey_.finds) {
      ++delimiters[find.delimiter];
      sides[find.side] += find.side == kSide ? 3 : 2;
    }
    table_.delimiter = commonest(delimiters, '\0');
    table_.side = commonest(sides, kSide);
    for (const Find& find : survey_.finds) {
      if (find.delimiter != table_.delimiter || find.delimiter == 0) continue;
      ++widths_[split(find.line, find.delimiter).fields.size()];
      table_.has_cell_columns |= find.has_cell_columns;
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

  bool has_damaged_grid(const Line& line, const Alphabet& alphabet) const {
    if (is_skipped_line(line.text)) return false;
    for (const char delimiter : delimiters()) {
      for (const CsvField& field : split(line, delimiter).fields) {
        if (is_damaged_grid(field.text, alphabet)) return true;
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
    return std::all_of(survey_.finds.begin(), survey_.finds.end(),
                       [&](const Find& find) {
                         return find.delimiter != 0 ||
                                trim(find.line.text).size() <= find.grids[0].size() + 2;
                       }) &&
           (count == 1 || survey_.finds.empty() || !is_comment(line.text));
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
    split_row(survey_.text.substr(0, table_.body), line.begin, table_.delimiter, row);
    table_.body = line_at(survey_.text, row.stop).end;
    table_.header = survey_.text.substr(line.begin, table_.body - line.begin);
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
    for (const Line& line : survey_.lines) {
      if (line.begin < table_.body || table_.rows.size() == kMostRows) continue;
      CsvRow row = split(line, table_.delimiter);
      if (row.is_empty() || (is_comment(line.text) && row.fields.size() == 1)) continue;
      table_.rows.push_back(std::move(row));
    }
    if (has_unnamed_row_names()) table_.names.emplace(table_.names.begin());
  }

  // R leaves the column of row names out of the header, so each name is left of its values.
  bool has_unnamed_row_names() const {
    const std::vector<std::string>& names = table_.names;
    if (table_.rows.empty() || names.size() + 1 != table_.width) return false;
    const auto is_puzzle = [](const std::string& name) {
      return role_of(name) == FieldRole::kPuzzle;
    };
    const auto named = std::find_if(names.begin(), names.end(), is_puzzle);
    if (named == names.end()) return false;
    const std::size_t column = named - names.begin();
    const CsvRow& first = table_.rows[0];
    if (column == 0 && whole_number(first.grid(0)) == 1U) return !first.grid(names.size()).empty();
    const auto has_puzzle_in = [&](std::size_t index) {
      return std::any_of(table_.rows.begin(), table_.rows.end(), [&](const CsvRow& row) {
        const auto facts = identify_grid(row.grid(index), options_);
        return facts && !facts->is_full;
      });
    };
    return whole_number(first.grid(0)) && !has_puzzle_in(column) && has_puzzle_in(column + 1);
  }

  static constexpr std::size_t kMostRows = 200;

  const Survey& survey_;
  const ReadOptions& options_;
  CsvTable table_;
  std::map<std::size_t, int> widths_;
};

}  // namespace

std::optional<CsvTable> find_table(const Survey& survey, const ReadOptions& options) {
  if (delimiters_for(options).empty() || survey.lines.empty()) return std::nullopt;
  return TableFinder(survey, options).run();
}

bool is_same_name(std::string_view one, std::string_view other) {
  one = trim(one);
  other = trim(other);
  return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                    [](char left, char right) { return to_lower(left) == to_lower(right); });
}

bool is_damaged_grid(std::string_view field, const Alphabet& alphabet) {
  return (std::ssize(field) * 2 > alphabet.side() * alphabet.side() ||
          is_rounded_number(trim(field))) &&
         resembles_puzzle(field, alphabet);
}

}  // namespace bitdoku::io
