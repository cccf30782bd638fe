// Puzzles with known answers, and seeded random ones, made without any of the solvers under test.
#pragma once

#include <string>

#include "core/grid.hpp"
#include "core/random.hpp"

namespace bitdoku::test {

inline const std::string kUniquePuzzle =
    "....9.2...8........2945...35.19.3......521.........4.....28..5.4......6.....6.127";
inline const std::string kUniqueSolution =
    "365897241784132596129456873571943682846521739293678415617289354432715968958364127";

inline const std::string kMultiplePuzzle =
    "....9.2...8........2945...35..9.3......521.........4.....28..5.4......6.....6.127";
inline const std::string kMultipleSmallest =
    "345697281687132549129458673576943812894521736213876495761289354432715968958364127";
inline constexpr int kMultipleCount = 25;

inline const std::string kUnsolvablePuzzle =
    "....9.2...8........2945...35.19.3......521...3.....4.....28..5.4......6.....6.127";

// r1c1 and r1c9 are both 5.
inline const std::string kConflictPuzzle =
    "5.......5........................................................................";

Grid random_full_grid(Random& random);

// `clues` cells of a random full grid: solvable, and mostly unique from about 45 clues up.
Grid random_solvable(Random& random, int clues);

// Up to `clues` random givens that do not clash; often unsolvable from about 22 up.
Grid random_sparse(Random& random, int clues);

// Whether `grid` is full, breaks no rule and keeps the puzzle's givens.
bool solves(const Grid& puzzle, const Grid& grid);

}  // namespace bitdoku::test
