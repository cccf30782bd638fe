// Random clues that a solved grid obeys. See docs/generating.md.
#pragma once

#include <vector>

#include "core/random.hpp"
#include "core/rules.hpp"

namespace bitdoku::engine {

// Connected regions that hold each digit once, in place of the grid's boxes.
std::vector<Clue> draw_regions(const Shape& shape, const Cells& solution, Random& random);

// Connected cages that cover the grid, most of them of two to five cells.
std::vector<Clue> draw_cages(int side, const Cells& solution, Random& random);

// Makes each given a cage of its own, and a cage of each piece that this leaves of its old one.
void turn_givens_into_cages(Puzzle& puzzle, const Cells& solution);

// Thermometers of three cells or more, which do not touch the same cell.
std::vector<Clue> draw_thermometers(int side, const Cells& solution, Random& random);

// One for each row and column.
std::vector<Clue> sandwiches_of(int side, const Cells& solution);

// Every dot that there can be. Between 1 and 2, either colour may come.
std::vector<Clue> draw_dots(int side, const Cells& solution, Random& random);

}  // namespace bitdoku::engine
