#include "bitslice/kernel.hpp"

#include <gtest/gtest.h>

#include "support/puzzles.hpp"

namespace bitdoku {
namespace {

TEST(Kernel, GivesKnownAnswers) {
  const std::vector<Grid> puzzles = {
      grid_from_string(test::kUniquePuzzle), grid_from_string(test::kMultiplePuzzle),
      grid_from_string(test::kUnsolvablePuzzle), grid_from_string(test::kConflictPuzzle), Grid{}};
  for (const Isa isa : supported_isas()) {
    std::vector<Outcome> outcomes(puzzles.size());
    std::vector<Grid> solutions(puzzles.size());
    make_kernel(isa)->solve(puzzles, {100, Wanted::kSmallestSolution}, outcomes, solutions);
    EXPECT_EQ(outcomes, (std::vector<Outcome>{{1}, {test::kMultipleCount}, {0}, {0}, {100}}));
    EXPECT_EQ(to_string(solutions[0]), test::kUniqueSolution);
    EXPECT_EQ(to_string(solutions[1]), test::kMultipleSmallest);
    EXPECT_EQ(to_string(solutions[4]).substr(0, 27), "123456789456789123789123456");
  }
}

}  // namespace
}  // namespace bitdoku
