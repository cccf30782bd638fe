#include "cells/cell_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cells/lines.hpp"

namespace bitdoku::io {
namespace {

constexpr std::string_view kPadding = " \t\r\n\"'\x1a";

constexpr auto kIsSeparator = [] {
  std::array<bool, 256> table{};
  for (const char byte : kPadding) table[byte] = true;
  for (const char byte : std::string_view(",;|!/[]()")) table[byte] = true;
  return table;
}();

std::size_t wide_separator_at(std::string_view rest) {
  const bool draws_box = rest.starts_with("\xe2\x94") || rest.starts_with("\xe2\x95");
  if (rest.size() >= 3 && (draws_box || rest.starts_with(kByteOrderMark))) return 3;
  return rest.starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 0;
}

// The length of the separator at `at`; 0 if there is none.
inline std::size_t separator_at(std::string_view text, std::size_t at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  if (byte >= 0x80) return wide_separator_at(text.substr(at));
  return kIsSeparator[byte] ? 1 : 0;
}

// The "np.int64" of np.int64(5), the "array" of array([, or "dtype=int8".
bool is_python_syntax(std::string_view word, std::string_view rest) {
  return (word.starts_with("np.") && rest.starts_with('(')) || rest.starts_with("([") ||
         word.starts_with("dtype=");
}

// "|5| |3|": a bar on both sides of each cell, and spaces for a blank.
bool has_blanks_between_bars(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('|') || !text.ends_with('|')) return false;
  bool has_blank = false;
  for (std::size_t at = 1; at < text.size();) {
    const std::string_view field = text.substr(at, text.find('|', at) - at);
    if (trim(field).size() > 2 || std::ranges::any_of(field, is_line_break)) return false;
    has_blank |= !field.empty() && trim(field).empty();
    at += field.size() + 1;
  }
  return has_blank;
}

// The character whose doubling leaves an empty field; 0 if there is none.
char delimiter_of(std::string_view text) {
  char delimiter = 0;
  for (const char byte : text) {
    if (byte == '[') return 0;
    if (byte == ',' || (byte == ';' && delimiter != ',') || (byte == '\t' && delimiter == 0)) {
      delimiter = byte;
    }
  }
  return delimiter == 0 && has_blanks_between_bars(text) ? '|' : delimiter;
}

// Visits each word, and each field that has none: it is empty, or a stray mark that is no blank.
template <class Visit>
void for_each_field(std::string_view text, char delimiter, Visit visit) {
  bool has_word = false;
  std::size_t field = 0;
  if (delimiter == '|') text = trim(text);
  const auto end_field = [&](std::size_t end) {
    if (!has_word && (delimiter != '|' || end != field)) {
      const std::string_view rest = trim(text.substr(field, end - field));
      visit(rest.find_first_not_of(kPadding) == rest.npos ? std::string_view() : rest);
    }
    has_word = false;
    field = end + 1;
  };
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    at += separator_at(text, at);
    if (at == begin) {
      while (at < text.size() && separator_at(text, at) == 0) ++at;
      const std::string_view word = text.substr(begin, at - begin);
      if (is_letter(word[0]) && is_python_syntax(word, text.substr(at))) continue;
      visit(word);
      has_word = true;
    } else if (text[begin] == delimiter) {
      end_field(begin);
    }
  }
  if (delimiter != 0) end_field(text.size());
}

bool is_run_of(std::string_view text, char mark) {
  return std::all_of(text.begin(), text.end(), [&](char byte) { return byte == mark; });
}

bool has_fields(const CellCounts& counts, std::size_t count) {
  return counts.fields == count || (counts.fields == count + 1 && counts.ends_in_delimiter);
}

}  // namespace

bool is_cell_separator(char byte) { return kIsSeparator[static_cast<unsigned char>(byte)]; }

bool CellCounts::can_be(std::size_t count) const {
  return has_fields(*this, count) ||
         (!has_gaps && (words == count || (characters == count && is_regular)));
}

std::size_t CellCounts::nearest(std::size_t expected) const {
  const auto distance = [&](std::size_t count) {
    return std::max(count, expected) - std::min(count, expected);
  };
  if (has_gaps) return fields;
  return words > 1 && distance(words) < distance(characters) ? words : characters;
}

CellCounts count_cells(std::string_view text) {
  CellCounts counts;
  const char delimiter = delimiter_of(text);
  for_each_field(text, delimiter, [&](std::string_view word) {
    // Tabs before the first word may be an indent.
    if (counts.ends_in_delimiter && (delimiter != '\t' || counts.words != 0)) {
      counts.has_gaps = true;
    }
    if (!word.empty() && word.size() * counts.words != counts.characters) counts.is_regular = false;
    ++counts.fields;
    counts.words += word.empty() ? 0 : 1;
    counts.characters += word.size();
    counts.ends_in_delimiter = word.empty();
  });
  return counts;
}

bool split_cells(std::string_view text, std::size_t count, CellWords& cells) {
  const CellCounts counts = count_cells(text);
  if (!counts.can_be(count)) return false;
  const auto add_word = [&](std::string_view word) { cells.push_back(word); };
  if (has_fields(counts, count)) {
    for_each_field(text, delimiter_of(text), add_word);
    if (counts.fields > count) cells.pop_back();
  } else if (counts.words == count) {
    for_each_field(text, 0, add_word);
  } else {
    for_each_field(text, 0, [&](std::string_view word) {
      for (const char& symbol : word) cells.emplace_back(&symbol, 1);
    });
  }
  return true;
}

CellWords words_of(std::string_view text) {
  CellWords words;
  for_each_field(text, 0, [&](std::string_view word) { words.push_back(word); });
  return words;
}

std::string split_rows(const std::vector<std::string_view>& rows, int side, CellWords& cells) {
  const auto plural = [](std::size_t count) { return count == 1 ? "" : "s"; };
  if (std::ssize(rows) != side) {
    return fmt::format("{} row{} instead of {}", rows.size(), plural(rows.size()), side);
  }
  for (int row = 0; row < side; ++row) {
    if (split_cells(rows[row], side, cells)) continue;
    const std::size_t count = count_cells(rows[row]).nearest(side);
    if (count == rows.size()) return fmt::format("row {} is split into uneven groups", row + 1);
    return fmt::format("row {} has {} cell{} instead of {}", row + 1, count, plural(count), side);
  }
  return "";
}

bool is_ruler(std::string_view line, int side, bool marks_are_blanks) {
  if (std::any_of(line.begin(), line.end(), is_alphanumeric)) return false;
  std::string marks;
  for_each_field(line, 0, [&](std::string_view word) { marks += word; });
  if (marks.empty()) {
    if (delimiter_of(line) != '|') return delimiter_of(line) == 0;
    return !marks_are_blanks || std::cmp_not_equal(count_cells(line).fields, side);
  }
  if (std::ssize(marks) == side && is_blank_mark(marks[0]) && is_run_of(marks, marks[0])) {
    return marks[0] == '-' && !marks_are_blanks;
  }
  // Other marks are a damaged row: dots alone, say, or digits of another script.
  return marks.find_first_of("-=+*_~#") != marks.npos;
}

bool has_marks_as_blanks(std::string_view line) {
  return (line.find('-') != std::string_view::npos || has_blanks_between_bars(line)) &&
         std::any_of(line.begin(), line.end(), is_alphanumeric);
}

std::vector<std::string_view> rows_of(std::string_view text, int side) {
  std::vector<std::string_view> rows;
  for (Line line; line.end < text.size();) {
    line = line_at(text, line.end);
    if (!line.text.empty()) rows.push_back(line.text);
  }
  const bool marks_are_blanks = std::any_of(rows.begin(), rows.end(), has_marks_as_blanks);
  std::erase_if(rows, [&](std::string_view row) { return is_ruler(row, side, marks_are_blanks); });
  return rows;
}

bool split_grid(std::string_view text, int side, CellWords& cells) {
  cells.clear();
  if (std::any_of(text.begin(), text.end(), is_line_break)) {
    const std::vector<std::string_view> rows = rows_of(text, side);
    if (std::ssize(rows) == side) return split_rows(rows, side, cells).empty();
  }
  return split_cells(text, static_cast<std::size_t>(side) * side, cells);
}

bool read_plain_numbers(std::string_view text, int side, std::vector<std::uint8_t>& cells) {
  cells.resize(static_cast<std::size_t>(side) * side);
  const char* at = text.begin();
  const auto is_at = [&](char byte) { return at != text.end() && *at == byte; };
  for (std::uint8_t& cell : cells) {
    if (&cell != cells.data()) {
      if (!is_at(' ') && !is_at(',')) return false;
      ++at;
    }
    while (is_at(' ')) ++at;
    // Blanks come at random, so nothing branches on them. Of the bytes from '.' to '9', '/' is the
    // odd one.
    if (at == text.end() || *at < '.' || *at > '9' || *at == '/') return false;
    int number = std::max(*at++ - '0', 0);
    if (at != text.end() && is_digit(*at) && number != 0) number = 10 * number + (*at++ - '0');
    if (number > side) return false;
    cell = static_cast<std::uint8_t>(number);
  }
  return at == text.end();
}

Alphabet::Alphabet(const Notation& notation, int side, char other_blank)
    : symbols_(notation.symbols),
      side_(side),
      reads_numbers_(std::string_view("123456789").starts_with(symbols_)) {
  const auto set = [&](char symbol, int digit) {
    digits_[static_cast<unsigned char>(symbol)] = static_cast<std::int8_t>(digit);
  };
  digits_.fill(kNoDigit);
  for (const char mark : kBlankMarks) set(mark, 0);
  if (other_blank != 0) set(other_blank, 0);
  std::string_view symbols = symbols_;
  if (is_decimal()) symbols = "123456789";
  symbols = symbols.substr(0, side);
  for (int index = 0; index < std::ssize(symbols); ++index) {
    set(to_lower(symbols[index]), index + 1);
    set(to_upper(symbols[index]), index + 1);
  }
  for (int index = 0; index < std::ssize(symbols); ++index) set(symbols[index], index + 1);
}

int Alphabet::digit_of(std::string_view word) const {
  if (word.size() == 1) return digit_of(word[0]);
  if (word.empty() || word == "-1" || word == "None" || word == "nan" || word == "NaN") return 0;
  if (word.size() == 2 && word[0] == word[1] && digit_of(word[0]) == 0) return 0;
  if (!reads_numbers_) return kNoDigit;
  // As pandas writes a column with empty fields, and as NumPy prints and saves floats.
  const std::string_view fraction = word.substr(std::min(word.find('.'), word.size()));
  if (fraction == ".0" || fraction == "." || fraction == ".000000000000000000e+00") {
    word.remove_suffix(fraction.size());
  }
  const auto number = word.size() <= 2 ? whole_number(word) : std::nullopt;
  return number && *number <= static_cast<unsigned>(side_) ? static_cast<int>(*number) : kNoDigit;
}

std::size_t Alphabet::count_symbols(std::string_view text) const {
  return std::count_if(text.begin(), text.end(),
                       [&](char byte) { return digit_of(byte) != kNoDigit; });
}

std::string Alphabet::describe() const {
  if (!reads_numbers_) return "one of " + symbols_;
  return fmt::format("a {} from 1 to {}", side_ > 9 ? "number" : "digit", side_);
}

}  // namespace bitdoku::io
