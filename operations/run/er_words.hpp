// Ratings on the Sudoku Explainer scale as users write them, in tenths. Each throws Error.
#pragma once

#include <string_view>

#include "rating/scale.hpp"

namespace bitdoku::ops {

int parse_er(std::string_view text);  // "7.2"

// "7.2", "7.0-8.9", or with an open end: "9-", "-2.5".
engine::ErRange parse_er_range(std::string_view text);

// "hard" or "easy-hard".
engine::ErRange parse_grades(std::string_view text);

// Of the two, one at most may say something.
engine::ErRange parse_er_or_grade(std::string_view er, std::string_view grade);

}  // namespace bitdoku::ops
