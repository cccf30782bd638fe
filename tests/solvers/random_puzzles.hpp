// Seeded puzzles of any size and variant, and a check of solutions, made without the engines.
#pragma once

#include "core/random.hpp"
#include "core/rules.hpp"

namespace bitdoku::test {

// A shuffled pattern. It breaks diagonals.
Cells shuffled_solution(const Shape& shape, Random& random);

// Each cell of the solution stays with a chance of `percent` in 100.
Cells some_of(const Cells& solution, int percent, Random& random);

// Cages of up to `largest` neighbouring cells that cover the grid, with the solution's sums.
std::vector<Clue> cages_for(const Cells& solution, int side, int largest, Random& random);

Clue cage(std::vector<int> cells, int sum);  // 0 for none
Clue sandwich(bool is_row, int index, int sum, int side = kSide);

// A clue for each row and column.
std::vector<Clue> sandwiches_for(const Cells& solution, int side);

bool solves(const Puzzle& puzzle, const Cells& solution);

}  // namespace bitdoku::test
