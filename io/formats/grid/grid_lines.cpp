#include "formats/grid/grid_lines.hpp"

#include <algorithm>
#include <utility>

#include "cells/damage.hpp"

namespace bitdoku::io {

bool is_surely_cells(std::string_view line) {
  line = trim(line);
  if (line.find_first_not_of("0123456789. |,;\t") != line.npos) return false;
  const CellCounts counts = count_cells(line);
  return line.starts_with('.') || line.find("..") != line.npos || line.find(" .") != line.npos ||
         (counts.words > 3 && counts.characters == counts.words);
}

GridLines::GridLines(const GridLayout& layout)
    : style_(layout.style), alphabet_(layout.spelling.alphabet()), scanner_(layout.spelling, {}) {
  for (char byte = '.'; byte <= 'z' && !alphabet_.is_decimal(); ++byte) {
    is_plain_cell_[byte] =
        (byte == '.' || is_alphanumeric(byte)) && alphabet_.digit_of(byte) != Alphabet::kNoDigit;
  }
}

bool GridLines::read_plain_row(std::string_view line, char* cells) const {
  const int side = this->side();
  int count = 0;
  int group = 0;  // the length of the first
  int group_start = 0;
  int field_start = line.starts_with('|') ? -1 : 0;
  for (const char byte : line) {
    if (is_plain_cell_[static_cast<unsigned char>(byte)]) {
      if (count == side) return false;
      cells[count++] = byte;
      continue;
    }
    // An empty field may be a blank.
    const bool ends_field =
        (byte == '|' || byte == ',') && std::exchange(field_start, count) != count;
    if (byte != ' ' && !ends_field) return false;
    const int length = count - std::exchange(group_start, count);
    if (group == 0) group = length;
    if (length != 0 && length != group) return false;
  }
  return count == side && (group == 0 || count == group_start || count - group_start == group);
}

bool GridLines::is_plain_ruler(std::string_view line) const {
  const auto is_drawn = [](char byte) { return byte == '-' || byte == '+'; };
  return std::ssize(line) > side() && std::ranges::all_of(line, is_drawn);
}

std::optional<GridLine> GridLines::filler_kind(std::string_view line) const {
  if (!line.empty() && is_digit(line[0])) return std::nullopt;
  if (is_plain_ruler(line)) return GridLine::kRuler;
  if (is_empty_row(line)) {
    const bool is_row = style_.fields_are_blanks && std::ssize(line) >= side() - 1 &&
                        count_cells(line).fields >= static_cast<std::size_t>(side());
    return is_row ? std::nullopt : std::optional(GridLine::kEmpty);
  }
  if (is_comment(line)) {
    // The mark may have taken the place of a row's first cell.
    const std::string_view rest = trim(line).substr(1);
    const bool is_row =
        std::ssize(rest) == side() - 1 && alphabet_.count_symbols(rest) == rest.size();
    return is_row ? std::nullopt : std::optional(GridLine::kComment);
  }
  if (is_ruler(line, side(), style_.marks_are_blanks)) return GridLine::kRuler;
  return std::nullopt;
}

GridLine GridLines::kind_of(std::string_view line) const {
  // The usual lines come first: one thread asks about them all.
  if (line.empty()) return GridLine::kEmpty;
  const auto is_plain = [&](unsigned char byte) { return is_plain_cell_[byte]; };
  if (std::ssize(line) == side() && std::ranges::all_of(line, is_plain)) return GridLine::kRow;
  if (std::array<char, kLargestSide> cells; read_plain_row(line, cells.data())) {
    return GridLine::kRow;
  }
  if (const auto filler = filler_kind(line)) return *filler;
  if (std::ssize(line) == side() && alphabet_.count_symbols(line) == line.size()) {
    return GridLine::kRow;
  }
  if (std::ssize(line) >= side() * side() * 2 / 3) {
    const std::string_view puzzle = puzzle_on(line);
    if (std::ssize(puzzle) >= side() * side() * 2 / 3 && resembles_puzzle(puzzle, alphabet_) &&
        count_cells(puzzle).nearest(side()) > 3U * side()) {
      return GridLine::kPuzzle;
    }
  }
  int symbols = 0;
  int strays = 0;
  int sound_words = 0;
  for (const std::string_view word : words_of(line)) {
    const bool is_cell = alphabet_.digit_of(word) != Alphabet::kNoDigit;
    const auto count = static_cast<int>(is_cell ? word.size() : alphabet_.count_symbols(word));
    symbols += count;
    strays += static_cast<int>(word.size()) - count;
    sound_words += count == std::ssize(word) ? 1 : 0;
  }
  const CellCounts counts = count_cells(line);
  if (strays == 0 && counts.can_be(side())) return GridLine::kRow;
  // A row with a blank of its own, such as x.
  const auto is_each_stray = [&](char blank) { return std::ranges::count(line, blank) == strays; };
  if (strays > 1 && std::ranges::any_of(kOtherBlanks, is_each_stray)) {
    symbols += std::exchange(strays, 0);
  }
  const int cells = counts.has_gaps && symbols > 0 ? static_cast<int>(counts.fields) : symbols;
  const bool has_one_bad_word =
      sound_words > (counts.has_gaps ? 0 : 2) && sound_words + 1U == counts.words;
  const bool is_close = strays <= std::max(1, side() / 4) || has_one_bad_word;
  return is_close && cells * 2 > side() ? GridLine::kDamagedRow : GridLine::kText;
}

int GridLines::cells_on(std::string_view line) const {
  for (const std::string_view word : words_of(line)) {
    if (alphabet_.count_symbols(word) != word.size()) return 0;
  }
  const CellCounts counts = count_cells(line);
  return static_cast<int>(alphabet_.is_decimal() || counts.has_gaps ? counts.fields
                                                                    : counts.characters);
}

}  // namespace bitdoku::io
