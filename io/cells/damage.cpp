#include "cells/damage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cells/lines.hpp"
#include "cells/spelling.hpp"
#include "core/grid.hpp"

namespace bitdoku::io {
namespace {

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

// A number keeps none of its leading zeros, and a puzzle rarely starts with more than two rows.
bool may_have_lost_zeros(std::string_view text, std::size_t side) {
  return std::all_of(text.begin(), text.end(), is_digit) && text[0] != '0' &&
         text.find('0') != std::string_view::npos && text.size() < side * side &&
         text.size() + 3 * side >= side * side;
}

// The first word that has letters and no cell, as in "tensor([[0, 4, ..." or "Answer: 8643...".
std::string_view stray_word(std::string_view text, const Alphabet& alphabet) {
  for (const std::string_view word : words_of(text)) {
    if (word.size() > 1 && is_letter(word[0]) && alphabet.count_symbols(word) == 0) return word;
  }
  return {};
}

}  // namespace

std::string quote(std::string_view text) {
  constexpr std::size_t kShown = 24;
  std::string quoted = "'";
  for (const char byte : text.substr(0, kShown)) {
    quoted += byte >= ' ' && byte <= '~'
                  ? std::string(1, byte)
                  : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return quoted + (text.size() > kShown ? "'..." : "'");
}

bool is_rounded_number(std::string_view text) {
  const std::size_t mark = text.find_first_of("Ee");
  if (mark == 0 || mark == std::string_view::npos) return false;
  const std::string_view exponent = text.substr(mark + 1);
  const bool has_sign = exponent.starts_with('+');
  const auto power = whole_number(exponent.substr(has_sign ? 1 : 0));
  const bool has_point = text[1] == '.' || text[1] == ',';
  return power && *power >= 9 && (has_sign || has_point) &&
         text.find_first_not_of("0123456789.,") == mark;
}

bool resembles_puzzle(std::string_view text, const Alphabet& alphabet) {
  text = trim(text);
  if (is_rounded_number(text)) return true;
  const auto cells = static_cast<std::size_t>(alphabet.side()) * alphabet.side();
  const std::size_t symbols = alphabet.count_symbols(text);
  const CellCounts counts = count_cells(text);
  const bool has_digits = text.find_first_of("0123456789") != std::string_view::npos;
  if (counts.words == 1 && text.size() == cells && cells >= kCells && !is_ruler(text, 0, false))
    return true;
  if (!has_digits && text.find_first_not_of('.') != std::string_view::npos) return false;
  // However short, a piece with a dot or a leading zero is no count, and with one dot no version.
  if (symbols == text.size() && text.find_first_of("-_") == std::string_view::npos) {
    if (text.find("..") != std::string_view::npos || text.starts_with('.')) return true;
    if (symbols > 12 || (symbols > 1 && text[0] == '0')) return true;
  }
  return symbols >= std::max<std::size_t>(cells / 3, 12) && symbols * 5 >= counts.characters * 4;
}

bool is_damaged_grid(std::string_view field, int side) {
  return (std::ssize(field) * 2 > side * side || is_rounded_number(trim(field))) &&
         resembles_puzzle(field, Alphabet(plain_notation(side), side));
}

std::string explain_cell(int cell, std::string_view word, const Alphabet& alphabet) {
  return fmt::format("{} is {}, which is neither {} nor a blank", cell_name(cell, alphabet.side()),
                     quote(word), alphabet.describe());
}

std::string explain_length(std::string_view text, const Alphabet& alphabet) {
  const auto side = static_cast<std::size_t>(alphabet.side());
  const std::size_t spaces = std::count(text.begin(), text.end(), ' ');
  const bool has_spaces_as_blanks = text.size() == side * side && 2 * spaces > text.size() &&
                                    alphabet.count_symbols(text) + spaces == text.size();
  text = trim(text);
  if (text.empty()) return "the puzzle is missing";
  if (has_spaces_as_blanks) return "a space is not a blank: write blanks as . or 0";
  if (is_rounded_number(text)) {
    return fmt::format(
        "{} is a grid that a spreadsheet rounded as a number, and its digits are "
        "lost: export the original again with that column as text",
        quote(text));
  }
  if (may_have_lost_zeros(text, side)) {
    return fmt::format(
        "{} cells instead of {}; if it was saved as a number, its leading zeros "
        "were lost: export the original again with that column as text",
        text.size(), side * side);
  }
  const CellCounts counts = count_cells(text);
  if (const auto packed = static_cast<std::size_t>(std::sqrt(text.size()));
      counts.fields == 1 && packed * packed == text.size() && packed > kSide &&
      std::none_of(text.begin(), text.end(), is_letter)) {
    return fmt::format("{0} cells and no letter: if this is a {1}x{1} grid, pass its --symbols",
                       text.size(), packed);
  }
  if (alphabet.count_symbols(text) * 2 <= counts.characters) {
    return fmt::format("{0} is not a {1}x{1} grid", quote(text), side);
  }
  // One stray character, of any length in bytes, in the place of a cell.
  const auto is_symbol = [&](char byte) { return alphabet.digit_of(byte) != Alphabet::kNoDigit; };
  const auto* stray = std::find_if_not(text.begin(), text.end(), is_symbol);
  const auto* stop = std::find_if(stray, text.end(), is_symbol);
  if (stray != stop && stop - stray <= 4 && text.size() - (stop - stray) + 1 == side * side &&
      (stop - stray == 1 || !is_ascii(*stray))) {
    return explain_cell(static_cast<int>(stray - text.begin()), {stray, stop}, alphabet);
  }
  if (const std::string_view word = stray_word(text, alphabet); !word.empty()) {
    return fmt::format("the grid has other text in it: {}", quote(word));
  }
  if (count_line_breaks(text) > 0) {
    CellWords cells;
    std::string fault = split_rows(rows_of(text, alphabet.side()), alphabet.side(), cells);
    if (!fault.empty()) return fault;
  }
  const std::size_t count = alphabet.is_decimal() ? counts.fields : counts.nearest(side * side);
  if (count == side * side) return "the cells are split into uneven groups";
  const bool is_prime_square = count == 5 * 5 || count == 7 * 7 || count == 11 * 11;
  return fmt::format("{} cell{} instead of {}{}", count, count == 1 ? "" : "s", side * side,
                     is_prime_square ? "; a square without boxes needs --latin" : "");
}

}  // namespace bitdoku::io
