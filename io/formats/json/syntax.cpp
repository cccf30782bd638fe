// Tells JSON from the text formats, which may start with a bracket too.
#include <algorithm>

#include "cells/lines.hpp"
#include "formats/json/layout.hpp"

namespace bitdoku::io::json {
namespace {

// NumPy prints an array with spaces where JSON has commas: "[[0. 4".
bool is_printed_array(std::string_view start) {
  const std::size_t cell = start.find_first_not_of('[');
  const std::size_t gap = start.find_first_not_of("0123456789.", cell);
  return cell != 0 && gap > cell && gap < start.size() - 1 && start[gap] == ' ' &&
         is_digit(start[gap + 1]);
}

// Whether an input that starts with no bracket is JSON all the same, under comments or a broken
// line. A line that could be a puzzle settles it at once.
bool turns_into_json(const Head& head) {
  constexpr std::size_t kLongestPreamble = 16 << 10;
  constexpr int kMostBrokenLines = 3;
  const std::string_view text = head.text.substr(0, kLongestPreamble);
  int broken_lines = 0;
  for (std::size_t at = 0; at < text.size() && broken_lines <= kMostBrokenLines;) {
    const Line line = line_at(text, at);
    const std::string_view content = trim(line.text);
    const bool is_whole = line.end > at + line.text.size();
    if (content.starts_with("{\"") || (is_whole && content == "{")) return true;
    if (broken_lines == 0 && content.starts_with('[') &&
        (content.size() == 1 ? is_whole : content.find_first_of("[{\"", 1) == 1)) {
      return true;
    }
    if (!is_whole) break;
    at = line.end;
    if (content.empty() || is_comment(content)) continue;
    const auto cells = std::ranges::count_if(content, is_digit_or_blank);
    if (cells >= kSide && !content.ends_with('}')) return false;
    ++broken_lines;
  }
  head.need_more_unless(broken_lines > kMostBrokenLines || text.size() == kLongestPreamble);
  return false;
}

// A grid's first row as a list of its own, or a list as only Python writes it.
bool is_drawn_with_lists(std::string_view start, const Head& head, const ReadOptions& options) {
  constexpr std::size_t kLongestRow = 8 * kLargestSide;
  if (start[0] != '[') return false;
  const std::size_t end = start.substr(0, kLongestRow).find_first_of("]\"{\r\n");
  head.need_more_unless(end != start.npos || start.size() >= kLongestRow);
  if (end == start.npos || start[end] != ']') return false;
  const std::string_view row = start.substr(0, end + 1);
  const CellWords cells = words_of(row);
  const auto is_python = [](std::string_view cell) {
    return cell == "None" || cell == "." || cell == "_" || cell == "*";
  };
  if (row.find('\'') != row.npos || std::ranges::any_of(cells, is_python)) return true;
  const auto is_cell = [](std::string_view cell) { return cell.size() <= 2; };
  return row.rfind('[') == 0 && allows_side(cells.size(), options) &&
         std::ranges::all_of(cells, is_cell) && !looks_like_puzzle(row, options) &&
         !looks_like_puzzle(row, {});
}

}  // namespace

bool is_json(const Head& head, const ReadOptions& options) {
  constexpr std::size_t kPrintedArrayStart = 8;
  const std::string_view start = head.opening();
  if (start.empty()) return false;
  head.need_more_unless(start[0] != '[' || start.size() >= kPrintedArrayStart);
  if (is_printed_array(start.substr(0, kPrintedArrayStart)) ||
      is_drawn_with_lists(start, head, options))
    return false;
  // "[Puzzle]" heads a section of an .sdk file; of JSON's words, only null starts a puzzle.
  const bool is_section = is_letter(start[1]) && start[1] != 'n';
  return start[0] == '{' || (start[0] == '[' && !is_section) || turns_into_json(head);
}

}  // namespace bitdoku::io::json
