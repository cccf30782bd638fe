// From text to cells, however they are laid out: packed, spaced, delimited, or drawn with rulers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cells/lines.hpp"
#include "core/notation.hpp"

namespace bitdoku::io {

// A cell each: one character, a number, or nothing for an empty field.
using CellWords = std::vector<std::string_view>;

inline constexpr std::string_view kBlankMarks = ".0_*-";
inline constexpr std::string_view kOtherBlanks = "xX?";  // where a grid has none of those
constexpr bool is_blank_mark(char byte) { return kBlankMarks.find(byte) != kBlankMarks.npos; }
constexpr bool is_digit_or_blank(char byte) { return is_digit(byte) || is_blank_mark(byte); }

// Where cells are numbers, this one is a blank as well as 0.
inline constexpr int kBlankNumber = -1;

// What may stand between cells, beside no-break spaces and the characters that draw boxes.
bool is_cell_separator(char byte);

// The ways to count a text's cells.
struct CellCounts {
  std::size_t fields = 0;  // words, and the empty fields between delimiters
  std::size_t words = 0;
  std::size_t characters = 0;
  bool has_gaps = false;  // an empty field that can only be a blank
  bool ends_in_delimiter = false;
  bool is_regular = true;  // the words are equally long, as groups of packed cells are

  bool can_be(std::size_t count) const;

  // The count that is nearest to `expected`.
  std::size_t nearest(std::size_t expected) const;
};

CellCounts count_cells(std::string_view text);

// Appends the text's cells if it has exactly `count`.
bool split_cells(std::string_view text, std::size_t count, CellWords& cells);

// Whether the line is drawn between or around a grid's rows. "---------" and "| | | |" can be rows
// of blanks, in a grid that has such marks among its digits.
bool is_ruler(std::string_view line, int side, bool marks_are_blanks);
bool has_marks_as_blanks(std::string_view line);

// The lines of a text that are neither empty nor rulers.
std::vector<std::string_view> rows_of(std::string_view text, int side);

// Whatever stands between separators.
CellWords words_of(std::string_view text);

// Appends the cells of a grid's rows, or returns why they are not a grid.
std::string split_rows(const std::vector<std::string_view>& rows, int side, CellWords& cells);

// Replaces `cells` with those of a whole grid, on one line or several, if it has side x side.
bool split_grid(std::string_view text, int side, CellWords& cells);

// The fast path for separated cells: dots and numbers up to `side`, between spaces or single
// commas. False if the text is anything but such a grid.
bool read_plain_numbers(std::string_view text, int side, std::vector<std::uint8_t>& cells);

// Reads cells in one notation. Letter case matters only where the symbols have both.
class Alphabet {
 public:
  static constexpr int kNoDigit = -1;

  Alphabet(const Notation& notation, int side, char other_blank = 0);

  // 0 for a blank.
  int digit_of(char symbol) const { return digits_[static_cast<unsigned char>(symbol)]; }
  int digit_of(std::string_view word) const;

  std::size_t count_symbols(std::string_view text) const;  // blanks included

  int side() const { return side_; }
  bool is_decimal() const { return symbols_.empty(); }
  bool reads_numbers() const { return reads_numbers_; }  // as its symbols are 1, 2, 3 and so on
  std::string describe() const;                          // "a digit from 1 to 9"

 private:
  std::array<std::int8_t, 256> digits_;
  std::string symbols_;
  int side_;
  bool reads_numbers_;
};

}  // namespace bitdoku::io
