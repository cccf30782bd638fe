#include "cells/respelling.hpp"

#include <algorithm>

#include "cells/spelling.hpp"

namespace bitdoku::io {
namespace {

std::string givens_of_played_grid(std::string_view text) {
  std::string givens;
  for (std::size_t at = 0; at < text.size(); ++at) {
    givens += text[at] == '+' ? '.' : text[at];
    if (text[at] == '+') ++at;
  }
  return givens;
}

std::string without_size_line(std::string_view text) {
  const Line first = line_at(text, 0);
  const CellWords words = words_of(first.text.substr(0, first.text.find_first_of("xX")));
  if (words.empty() || words.size() > 2 || words.front() != words.back()) return "";
  const std::uint64_t side = whole_number(words[0]).value_or(0);
  const std::string_view rest = text.substr(first.end);
  if (side < 3 || side > kLargestSide || first.text.size() > sizeof "64 x 64") return "";
  return rows_of(rest, static_cast<int>(side)).size() == side ? std::string(rest) : "";
}

std::string pencilmarks_of_candidates(std::string_view text) {
  CellWords cells;
  if (text.find_first_of("0.") != text.npos || !split_grid(text, kSide, cells)) return "";
  std::string marks(kPencilmarkLength, '.');
  int open_cells = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    char previous = '0';
    for (const char digit : cells[cell]) {
      if (digit <= previous || digit > '9') return "";
      marks[cell * kSide + digit - '1'] = previous = digit;
    }
    if (cells[cell].empty()) return "";
    open_cells += cells[cell].size() > 1 ? 1 : 0;
  }
  // Fewer than a rectangle's four are slips in a full grid.
  return open_cells >= 4 ? marks : "";
}

// A grid with the usual blanks is preferred, unless it is full and may be only an example.
std::optional<GridInText> find_grid_with_any_blank(std::string_view text, const Notation& notation,
                                                   int side, Wanted wanted, Cells& cells) {
  const std::optional<GridInText> usual = find_grid(text, {notation, side}, wanted, cells);
  if (usual && (wanted == Wanted::kLast || std::ranges::count(cells, 0) > 0)) return usual;
  Cells others;
  for (const char blank : kOtherBlanks) {
    if (std::ranges::count(text, blank) < side) continue;
    const auto found = find_grid(text, {notation, side, blank}, wanted, others);
    if (!found || std::ranges::count(others, 0) == 0) continue;
    cells.swap(others);
    return found;
  }
  return usual;
}

}  // namespace

std::size_t length_of_played_grid(std::string_view text) {
  const std::string_view run = text.substr(0, text.find_first_not_of("0123456789.+"));
  if (run.size() <= kCells || run.size() - std::ranges::count(run, '+') != kCells) return 0;
  for (std::size_t at = run.find('+'); at != run.npos; at = run.find('+', at + 1)) {
    if (at + 1 == run.size() || run[at + 1] < '1') return 0;
  }
  return run.size();
}

std::string respelled(std::string_view text) {
  text = trim(text);
  if (text.size() < kSide) return "";
  if (length_of_played_grid(text) == text.size()) return givens_of_played_grid(text);
  const std::string rows = count_line_breaks(text) > 0 ? without_size_line(text) : "";
  return rows.empty() && text.size() > 2 * kCells ? pencilmarks_of_candidates(text) : rows;
}

std::string without_labels(const CellWords& cells, int side) {
  if (std::ssize(cells) != side * side || !trim(cells[0]).empty()) return "";
  const std::uint64_t first = whole_number(cells[1]).value_or(0);
  std::string rows;
  for (int line = 1; line < side; ++line) {
    const std::uint64_t label = first + line - 1;
    if (first > 1 || whole_number(cells[line]) != label ||
        whole_number(cells[line * side]) != label) {
      return "";
    }
    for (int column = 1; column < side; ++column) {
      const std::string_view cell = cells[line * side + column];
      rows.append(cell.empty() ? "." : cell) += column + 1 < side ? ' ' : '\n';
    }
  }
  return rows;
}

bool is_prose(std::string_view text) {
  // Small letters, but for an x as a blank; or a script that has no spaces.
  const auto is_word = [](char one, char next) {
    return (is_letter(one) && next >= 'a' && next <= 'z' && next != 'x') ||
           static_cast<unsigned char>(one) - 0xe3U < 0xef - 0xe3 || (one & 0xf0) == 0xd0;
  };
  return std::ranges::adjacent_find(text, is_word) != text.end();
}

std::optional<GridInText> find_grid(std::string_view prose, const Alphabet& alphabet, Wanted wanted,
                                    Cells& cells) {
  const auto is_puzzle = [&] {
    const std::size_t blanks = std::ranges::count(cells, 0);
    return blanks > 0 && blanks < cells.size();
  };
  const std::optional<GridInText> last = find_last_grid(prose, alphabet, cells);
  if (wanted == Wanted::kLast) return last;
  for (auto found = last; found;
       found = find_last_grid(prose.substr(0, found->begin), alphabet, cells)) {
    if (is_puzzle()) return found;
  }
  return last ? find_last_grid(prose, alphabet, cells) : last;
}

std::string grid_in_prose(std::string_view text, Wanted wanted, const ReadOptions& options) {
  if (text.size() < 4 * 4 || !is_prose(text)) return "";
  const std::ptrdiff_t most_cells =
      options.symbols.empty() ? std::ranges::count_if(text, is_digit_or_blank) : std::ssize(text);
  Cells cells;
  // The larger first, as one of its rows can pass for a small grid.
  for (const int side : {kSide, 25, 16, 12, 10, 8, 7, 6, 5, 4}) {
    if (side * side > 4 * most_cells || !allows_side(side, options)) continue;
    const Notation notation =
        options.symbols.empty() ? plain_notation(side) : Notation{options.symbols};
    const auto found = find_grid_with_any_blank(text, notation, side, wanted, cells);
    if (!found || std::ranges::count(cells, 0) == side * side) continue;
    if (!found->has_rows) return notation.spell(cells);
    std::string rows;
    for (auto row = cells.begin(); row != cells.end(); row += side) {
      rows += notation.spell(Cells(row, row + side)) + '\n';
    }
    return rows;
  }
  return "";
}

}  // namespace bitdoku::io
