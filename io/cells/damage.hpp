// What is wrong with a text that should be a puzzle, in words that lead to the remedy.
#pragma once

#include <string>
#include <string_view>

#include "cells/cell_text.hpp"

namespace bitdoku::io {

// The start of the user's text in quotes, as printable ASCII.
std::string quote(std::string_view text);

// "4.3E+78": what a spreadsheet makes of a long run of digits.
bool is_rounded_number(std::string_view text);

// Whether the text was plausibly a puzzle once, rather than a title, a name or a count.
bool resembles_puzzle(std::string_view text, const Alphabet& alphabet);

// Stricter, for a field: the others beside it hold long numbers too.
bool is_damaged_grid(std::string_view field, int side);

std::string explain_cell(int cell, std::string_view word, const Alphabet& alphabet);

// For a text that does not have a grid's number of cells.
std::string explain_length(std::string_view text, const Alphabet& alphabet);

}  // namespace bitdoku::io
