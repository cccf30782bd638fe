// Steps on the Sudoku Explainer scale, in words and as JSON. See docs/rating.md.
#pragma once

#include <string>
#include <vector>

#include "rating/step.hpp"

namespace bitdoku::engine {

// One sentence: "Hidden single (1.2): in box 1, 5 fits only in r2c3."
std::string to_words(const ErStep& step);

// A numbered line for each step, and under it an indented one for each branch that it has.
std::string to_words(const ErSteps& steps);

// An array of objects, on one line.
std::string to_json(const ErSteps& steps);

}  // namespace bitdoku::engine
