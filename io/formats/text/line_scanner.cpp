#include "formats/text/line_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "cells/byte_vectors.hpp"
#include "cells/damage.hpp"
#include "cells/jsudoku.hpp"
#include "cells/lines.hpp"
#include "cells/region_map.hpp"
#include "cells/respelling.hpp"

namespace bitdoku::io {
namespace {

constexpr std::string_view kWordBreaks = " \t,;:|\"";

std::string_view without_breaks(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kWordBreaks)));
  return text.substr(0, text.find_last_not_of(" \t,;:|") + 1);
}

}  // namespace

Tokenizer::Tokenizer(std::string_view symbols) {
  for (int byte = 0; byte < 256; ++byte) {
    const auto character = static_cast<char>(byte);
    in_token_[byte] = is_alphanumeric(character) || is_blank_mark(character);
  }
  for (const char symbol : symbols) in_token_[static_cast<unsigned char>(symbol)] = true;
}

std::string_view Tokenizer::take(std::string_view& text) const {
  while (!text.empty() && !is_in_token(text[0])) {
    const std::size_t played = text[0] == ':' ? length_of_played_grid(text.substr(1)) : 0;
    if (played != 0) return std::exchange(text, text.substr(1 + played)).substr(1, played);
    text.remove_prefix(1);
  }
  Grid unused;
  std::size_t length = decode_classic(text.substr(0, kCells), unused) ? kCells : 0;
  if (length == 0 && is_jsudoku(text))
    length = std::min(text.size(), text.find_first_of(" \t,;\""));
  while (length < text.size() && is_in_token(text[length])) ++length;
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

bool is_skipped_line(std::string_view line) {
  if (!line.empty() && (is_alphanumeric(line[0]) || line[0] == '.')) return false;
  line = trim(line);
  if (line.find_first_not_of(" \t,;") == std::string_view::npos) return true;
  if (!is_comment(line)) return false;
  // The mark may have taken the place of a puzzle's first cell, or be its blank.
  const std::string_view word = line.substr(0, line.find_first_of(kWordBreaks));
  const auto is_cell = [&](char byte) { return is_digit_or_blank(byte) || byte == word[0]; };
  return word.size() != kCells || !std::ranges::all_of(word, is_cell) ||
         word.find_first_of("123456789") == word.npos;
}

LineScanner::LineScanner(const Spelling& spelling, LineShape shape)
    : tokenizer_(spelling.notation.symbols + (spelling.blank != 0 ? spelling.blank : '.')),
      alphabet_(spelling.alphabet()),
      shape_(shape),
      is_pencilmarks_(spelling.is_pencilmarks),
      is_classic_(spelling.notation.symbols == Notation{}.symbols) {}

ScannedLine LineScanner::scan(std::string_view line) const {
  std::string_view regions;
  ScannedLine scanned = find_grids(line, regions);
  if (scanned.puzzle.data() != regions.data()) scanned.regions = regions;
  return scanned;
}

ScannedLine LineScanner::find_grids(std::string_view line, std::string_view& regions) const {
  std::array<std::string_view, 2> grids;
  int count = 0;
  int puzzles = 0;
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view token = tokenizer_.take(rest);
    if (std::ssize(token) < alphabet_.side() * alphabet_.side()) continue;
    if (token.size() < line.size() && is_jigsaw_map(token, alphabet_.side())) regions = token;
    if (token.data() == regions.data() || !is_grid(token)) continue;
    if (count < 2) grids[count] = token;
    ++count;
    if (!is_full(token)) ++puzzles;
  }
  if (count == 0) {
    const std::string_view damaged = damaged_grid(line, {});
    return {damaged.empty() ? trim(line) : damaged};
  }
  const bool has_solutions = shape_.solution != LineShape::kNone;
  if (puzzles > (has_solutions ? 2 : shape_.puzzles)) {
    return {.fault = fmt::format("{} puzzles on one line: give each a line of its own", puzzles)};
  }
  if (count > 1) {
    if (shape_.solution == LineShape::kBefore) return {grids[1], grids[0]};
    return {grids[0], has_solutions || is_full(grids[1]) ? grids[1] : std::string_view()};
  }
  if (puzzles == 1) return {grids[0], has_solutions ? damaged_grid(line, grids[0]) : ""};
  // A full grid: it must not stand in for the damaged puzzle that it solves.
  const std::string_view damaged = damaged_grid(line, grids[0]);
  if (!damaged.empty()) return {damaged, grids[0]};
  if (has_solutions) return {.fault = "the line has a solution, but no puzzle"};
  return {grids[0]};
}

bool LineScanner::is_full(std::string_view token) const {
  if (Grid grid; is_classic_ && decode_classic(token, grid)) {
    return std::memchr(grid.data(), 0, kCells) == nullptr;
  }
  return std::ssize(token) == alphabet_.side() * alphabet_.side() &&
         std::all_of(token.begin(), token.end(),
                     [&](char symbol) { return alphabet_.digit_of(symbol) > 0; });
}

bool LineScanner::is_grid(std::string_view token) const {
  if (is_jsudoku(token) || (is_pencilmarks_ && token.size() == kPencilmarkLength)) return true;
  if (std::ssize(token) != alphabet_.side() * alphabet_.side()) {
    return token.size() > kCells && length_of_played_grid(token) != 0;
  }
  Grid unused;
  return (is_classic_ && decode_classic(token, unused)) ||
         alphabet_.count_symbols(token) == token.size();
}

// The longest word that resembles a puzzle.
std::string_view LineScanner::damaged_grid(std::string_view line,
                                           std::string_view other_than) const {
  std::string_view longest;
  while (!line.empty() && line != other_than) {
    const std::string_view word = line.substr(0, line.find_first_of(kWordBreaks));
    line.remove_prefix(std::min(line.size(), word.size() + 1));
    const bool is_other = other_than.empty() || other_than.data() < word.data() ||
                          other_than.data() >= word.data() + word.size();
    // Shorter words are ratings and ids, or the rows of a puzzle in groups.
    const bool is_long = std::ssize(word) * 2 > alphabet_.side() * alphabet_.side();
    if (word.size() > longest.size() && is_other && (is_long || is_rounded_number(word)) &&
        resembles_puzzle(word, alphabet_) && !is_jigsaw_map(word, alphabet_.side())) {
      longest = word;
    }
  }
  return longest;
}

std::array<std::string_view, 2> text_beside(std::string_view line, std::string_view puzzle,
                                            std::string_view solution) {
  std::string_view before = line.substr(0, puzzle.data() - line.data());
  std::string_view after = line.substr(before.size() + puzzle.size());
  if (before.ends_with('"') && after.starts_with('"')) {
    before.remove_suffix(1);
    after.remove_prefix(1);
  }
  std::array<std::string_view, 2> texts = {without_breaks(before), without_breaks(after)};
  for (std::string_view& text : texts) {
    if (text.starts_with(solution)) text = without_breaks(text.substr(solution.size()));
    if (text.ends_with(solution))
      text = without_breaks(text.substr(0, text.size() - solution.size()));
  }
  return texts;
}

}  // namespace bitdoku::io
