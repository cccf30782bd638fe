#include "cells/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <vector>

#include "cells/byte_vectors.hpp"
#include "cells/cell_text.hpp"
#include "cells/jsudoku.hpp"
#include "cells/lines.hpp"
#include "cells/respelling.hpp"
#include "core/error.hpp"

namespace bitdoku::io {
namespace {

// The alphabets that need no --symbols. Of those that fit equally well, the first is taken.
enum Family { kNumbers, kFromOne, kFromZero, kLetters, kFamilies };
constexpr std::array<std::string_view, kFamilies> kFamilySymbols = {
    "", "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ"};

// No puzzle is longer: 64x64, with room for each cell's quotes and rulers.
constexpr std::size_t kLongestPuzzle = 16 * kLargestSide * kLargestSide;

struct Sample : GridFacts {
  std::bitset<kFamilies> families;  // those that can spell it
  bool is_pencilmarks = false;
  bool is_lower_case = false;
  bool has_givens = true;
  bool has_highest_digit = true;
  bool has_two_blanks = false;  // zeros, and another mark
  char blank = 0;
  std::string_view text;
};

int stated_side(const ReadOptions& options) {
  return options.box ? options.box->side : static_cast<int>(options.symbols.size());
}

// As square as can be, and wider than tall. 1 for a prime side.
int default_box_rows(int side) {
  int rows = static_cast<int>(std::sqrt(side));
  while (side % rows != 0) --rows;
  return rows;
}

Notation notation_of(Family family, int side) {
  if (family == kNumbers) return plain_notation(side);
  return {std::string(kFamilySymbols[family].substr(0, side))};
}

// How many blanks the cells have in this notation; nothing if it cannot spell them.
std::optional<int> count_blanks(const CellWords& cells, const Notation& notation, int side) {
  const Alphabet alphabet(notation, side);
  int blanks = 0;
  for (const std::string_view word : cells) {
    const int digit = alphabet.digit_of(word);
    if (digit == Alphabet::kNoDigit) return std::nullopt;
    if (digit == 0) ++blanks;
  }
  return blanks;
}

bool is_pencilmarks(std::string_view text) {
  if (text.size() != kPencilmarkLength) return false;
  for (int at = 0; at < kPencilmarkLength; ++at) {
    if (text[at] != '1' + at % kSide && !is_blank_mark(text[at])) return false;
  }
  return true;
}

std::optional<Sample> sample_of_cells(const CellWords& cells, int side, bool is_spaced) {
  const auto any_cell = [&](auto test) {
    return std::any_of(cells.begin(), cells.end(),
                       [&](std::string_view word) { return !word.empty() && test(word[0]); });
  };
  const bool has_letters = any_cell(is_letter);
  const auto zeros = std::count(cells.begin(), cells.end(), "0");

  Sample sample{{side}};
  sample.is_lower_case = any_cell([](char first) { return first != to_upper(first); });
  for (const Family family : {kNumbers, kFromOne, kFromZero, kLetters}) {
    const Notation notation = notation_of(family, side);
    const bool is_possible = family == kNumbers
                                 ? side <= 9 || is_spaced
                                 : has_letters && std::ssize(notation.symbols) == side &&
                                       (side > 9 || family == kLetters);
    const auto blanks = is_possible ? count_blanks(cells, notation, side) : std::nullopt;
    if (!blanks) continue;
    // Zeros are blanks if there are too many for a value, and values beside another blank mark.
    if (family == kFromZero && zeros > side && *blanks == 0) continue;
    if (family == kFromZero && zeros > 0) sample.families.reset(kFromOne);
    if (family == kNumbers) {
      sample.has_highest_digit = !count_blanks(cells, plain_notation(side - 1), side - 1);
      sample.has_two_blanks = zeros > 0 && zeros < *blanks;
    }
    sample.families.set(family);
    sample.is_full = *blanks == 0;
    sample.has_givens = *blanks < side * side;
  }
  if (sample.families.none()) return std::nullopt;
  return sample;
}

// Any mark is a blank in a grid that has many of it, enough givens, and none of the usual blanks.
char other_blank_in(const CellWords& cells, int side) {
  std::array<int, 128> counts{};
  for (const std::string_view cell : cells) {
    if (cell.empty() || is_blank_mark(cell[0])) return 0;
    if (cell.size() == 1 && cell[0] > ' ' && cell[0] <= '~' && !is_digit(cell[0]))
      ++counts[cell[0]];
  }
  const auto* most = std::ranges::max_element(counts);
  return *most >= side && *most <= side * side - side ? static_cast<char>(most - counts.data())
                                                      : '\0';
}

std::optional<Sample> sample_of_side(std::string_view text, int side, const CellCounts& counts,
                                     const ReadOptions& options) {
  CellWords cells;
  if (!split_grid(text, side, cells)) return std::nullopt;
  const auto read = [&]() -> std::optional<Sample> {
    if (options.symbols.empty()) {
      return sample_of_cells(cells, side, counts.fields >= cells.size() || counts.has_gaps);
    }
    const auto blanks = count_blanks(cells, {options.symbols}, side);
    return blanks ? std::optional(Sample{{side, *blanks == 0}}) : std::nullopt;
  };
  std::optional<Sample> sample = read();
  const char blank = sample ? '\0' : other_blank_in(cells, side);
  if (blank == 0) return sample;
  std::ranges::replace(cells, std::string_view(&blank, 1), ".");
  sample = read();
  if (sample) sample->blank = blank;
  return sample;
}

std::optional<Sample> sample_of(std::string_view text, const ReadOptions& options) {
  if (text.size() > kLongestPuzzle) return std::nullopt;
  if (Grid grid;
      options.symbols.empty() && allows_side(kSide, options) && decode_classic(text, grid)) {
    Sample sample{{kSide, count_clues(grid) == kCells}, 1 << kNumbers};
    sample.has_highest_digit = text.find('9') != text.npos;
    sample.has_two_blanks = text.find('0') != text.npos && text.find('.') != text.npos;
    return sample;
  }
  if (is_jsudoku(trim(text))) return Sample{{jsudoku_side(trim(text))}, 1 << kNumbers};
  if (is_pencilmarks(trim(text)) && allows_side(kSide, options)) {
    return Sample{{kSide}, 1 << kNumbers, true};
  }
  const CellCounts counts = count_cells(text);
  // A rule of dashes or stars, or an empty row of a table.
  if (std::none_of(text.begin(), text.end(), is_alphanumeric) && options.symbols.empty() &&
      text.find('.') == std::string_view::npos && text.size() != kCells) {
    return std::nullopt;
  }
  const auto root = [](std::size_t count) { return static_cast<std::size_t>(std::sqrt(count)); };
  std::vector<std::size_t> sides = {root(counts.fields), root(counts.words),
                                    root(counts.characters)};
  const std::uint32_t line_breaks = count_line_breaks(text);
  if (line_breaks > 0) {
    // Whether "----" is a row depends on the side.
    for (int side = 1; side <= std::min<int>(kLargestSide, line_breaks + 1); ++side) {
      sides.push_back(side);
    }
  }
  sides.erase(std::unique(sides.begin(), sides.end()), sides.end());
  for (const std::size_t side : sides) {
    const bool can_fit = line_breaks > 0 || counts.can_be(side * side);
    if (!can_fit || !allows_side(side, options)) continue;
    if (auto sample = sample_of_side(text, static_cast<int>(side), counts, options)) return sample;
  }
  const std::string plain = respelled(text);
  return plain.empty() ? std::nullopt : sample_of(plain, options);
}

std::vector<Sample> samples_among(std::span<const std::string_view> texts,
                                  const ReadOptions& options) {
  std::vector<Sample> samples;
  for (const std::string_view text : texts) {
    if (const auto sample = sample_of(text, options)) samples.emplace_back(*sample).text = text;
  }
  return samples;
}

// The side of most samples. A tie goes to 9x9, then to the larger: damage mostly shortens.
int commonest_side(const std::vector<Sample>& samples, const ReadOptions& options) {
  if (stated_side(options) != 0) return stated_side(options);
  std::array<int, kLargestSide + 1> votes{};
  for (const Sample& sample : samples) ++votes[sample.side];
  int best = kSide;
  for (int side = kLargestSide; side > 0; --side) {
    if (votes[side] > votes[best]) best = side;
  }
  return best;
}

Notation commonest_notation(const std::vector<Sample>& samples, int side) {
  std::array<int, kFamilies> votes{};
  for (const Sample& sample : samples) {
    for (int family = 0; family < kFamilies; ++family) {
      votes[family] += sample.has_givens && sample.families[family] ? 1 : 0;
    }
  }
  const auto best = static_cast<Family>(std::max_element(votes.begin(), votes.end()) - &votes[0]);
  const auto ask_for_symbols = [&](Family one, Family other) {
    throw Error(fmt::format("the symbols of this {0}x{0} grid could be {1} or {2}: pass --symbols",
                            side, notation_of(one, side).symbols,
                            notation_of(other, side).symbols));
  };
  for (const Family other : {kFromZero, kLetters}) {
    if (best == kFromOne && votes[other] == votes[best]) ask_for_symbols(best, other);
  }
  const auto all = [&](auto test) { return std::all_of(samples.begin(), samples.end(), test); };
  if (all([](const Sample& sample) { return !sample.has_highest_digit; }) &&
      !all([](const Sample& sample) { return !sample.has_two_blanks; })) {
    if (side <= 9) ask_for_symbols(kFromOne, kFromZero);
    throw Error(
        fmt::format("this {0}x{0} grid has both 0 and another blank, and no {0}: if its "
                    "numbers count from 0, add 1 to each; if not, use one kind of blank, and "
                    "remove any labels of rows and columns",
                    side));
  }
  Notation notation = notation_of(best, side);
  if (all([](const Sample& sample) { return sample.is_lower_case || !sample.has_givens; })) {
    for (char& symbol : notation.symbols) symbol = to_lower(symbol);
  }
  return notation;
}

Shape shape_of(int side, const ReadOptions& options) {
  if (options.latin) return Shape::latin(side);
  if (options.box) return *options.box;
  const int rows = default_box_rows(side);
  if (rows == 1) throw Error(fmt::format("a {0}x{0} grid has no boxes: pass --latin", side));
  return Shape::boxed(rows, side / rows);
}

}  // namespace

std::optional<GridFacts> identify_grid(std::string_view text, const ReadOptions& options) {
  const std::optional<Sample> sample = sample_of(text, options);
  return sample ? std::optional<GridFacts>(*sample) : std::nullopt;
}

bool is_without_repeats(std::string_view text, int rows, int side) {
  CellWords cells;
  if (rows == 1 ? !split_cells(text, side, cells) : !split_grid(text, side, cells)) return false;
  const Alphabet alphabet(plain_notation(side), side, other_blank_in(cells, side + 1));
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (alphabet.digit_of(cells[cell]) == 0) continue;
    for (int left = cell - cell % side; left < cell; ++left) {
      if (cells[left] == cells[cell]) return false;
    }
    for (int above = cell % side; above < cell; above += side) {
      if (cells[above] == cells[cell]) return false;
    }
  }
  return true;
}

double share_of_givens_kept(std::string_view puzzle, std::string_view grid) {
  const int side = identify_grid(puzzle, {.latin = true}).value_or(GridFacts{}).side;
  CellWords givens;
  CellWords cells;
  if (!split_grid(puzzle, side, givens) || !split_grid(grid, side, cells)) return puzzle == grid;
  const Alphabet alphabet(plain_notation(side), side, other_blank_in(givens, side + 1));
  int given = 0;
  int kept = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const int digit = alphabet.digit_of(givens[cell]);
    if (digit == 0) continue;
    ++given;
    kept += digit > 0 ? alphabet.digit_of(cells[cell]) == digit : cells[cell] == givens[cell];
  }
  return given == 0 ? 1 : static_cast<double>(kept) / given;
}

Spelling detect_spelling(std::span<const std::string_view> samples, const ReadOptions& options) {
  std::vector<Sample> seen = samples_among(samples, options);
  const int side = commonest_side(seen, options);
  Spelling spelling = plain_spelling(side, options);
  // One may be damage.
  std::array<int, kLargestSide + 1> others{};
  for (const Sample& it : seen) {
    if (it.side != side && is_without_repeats(it.text, it.side, it.side) && ++others[it.side] > 1) {
      spelling.other_sides |= std::uint64_t{1} << (it.side - 1);
    }
  }
  std::erase_if(seen, [&](const Sample& sample) { return sample.side != side; });
  const auto puzzle = std::ranges::find(seen, false, &Sample::is_full);
  if (puzzle != seen.end()) spelling.blank = puzzle->blank;
  if (options.symbols.empty()) spelling.notation = commonest_notation(seen, side);
  spelling.is_pencilmarks = std::any_of(seen.begin(), seen.end(),
                                        [](const Sample& sample) { return sample.is_pencilmarks; });
  spelling.is_jsudoku = std::any_of(samples.begin(), samples.end(),
                                    [](std::string_view text) { return is_jsudoku(trim(text)); });
  return spelling;
}

int detect_side(std::span<const std::string_view> samples, const ReadOptions& options) {
  return commonest_side(samples_among(samples, options), options);
}

Spelling plain_spelling(int side, const ReadOptions& options) {
  Rules rules = {shape_of(side, options), options.diagonals, options.diagonals};
  if (options.add_rules) options.add_rules(rules);
  return {std::move(rules),
          options.symbols.empty() ? plain_notation(side) : Notation{options.symbols}};
}

bool allows_side(std::size_t side, const ReadOptions& options) {
  if (stated_side(options) != 0) return side == static_cast<std::size_t>(stated_side(options));
  if (side < 3 || side > kLargestSide) return false;
  return options.latin || default_box_rows(static_cast<int>(side)) > 1;
}

Notation plain_notation(int side) { return {side > 9 ? "" : Notation{}.symbols.substr(0, side)}; }

void check_symbols(const ReadOptions& options) {
  const std::string& symbols = options.symbols;
  for (std::size_t at = 0; at < symbols.size(); ++at) {
    if (is_cell_separator(symbols[at]) || symbols[at] < ' ' || symbols[at] > '~' ||
        symbols[at] == '.') {
      throw Error("--symbols takes ASCII characters, but no white space, quotes or .,;|!/[]()");
    }
    if (symbols.find(symbols[at]) != at) {
      throw Error(fmt::format("--symbols has '{}' twice", symbols[at]));
    }
  }
  if (symbols.size() > kLargestSide) {
    throw Error(
        fmt::format("--symbols has {} symbols; the most is {}", symbols.size(), kLargestSide));
  }
  if (options.box && !symbols.empty() && options.box->side != std::ssize(symbols)) {
    throw Error(fmt::format("--symbols has {} symbols, but the grid needs {}", symbols.size(),
                            options.box->side));
  }
}

}  // namespace bitdoku::io
