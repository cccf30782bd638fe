// JSudoku's Killer strings: "3x3::k:" or, with both diagonals, "3x3:d:k:", and then for each cell
// `sum * 256 + cage` and a colon. A sum of 0 is no cage.
#pragma once

#include <string>
#include <string_view>

#include "core/rules.hpp"

namespace bitdoku::io {

// The side that the text's prefix states; 0 if it has no such prefix.
int jsudoku_side(std::string_view text);
inline bool is_jsudoku(std::string_view text) { return jsudoku_side(text) != 0; }

// Fills `puzzle`, or returns why it cannot.
std::string read_jsudoku(std::string_view text, Puzzle& puzzle);

// The field under which --keep carries a string's cages and diagonals, as docs/rules.md has them.
inline constexpr std::string_view kRulesField = "rules";
std::string jsudoku_rules_as_json(const Rules& rules);

}  // namespace bitdoku::io
