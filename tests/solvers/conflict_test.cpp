#include "solvers/conflict.hpp"

#include <gtest/gtest.h>

#include "random_puzzles.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;

const Cells kSolution4 = {1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1};

std::string breach_in(const Rules& rules, const Cells& cells) {
  const std::optional<Breach> breach = find_breach(rules, cells, {});
  return breach ? breach->description : "none";
}

TEST(Conflict, EveryPairOfCellsClashesExactlyIfItSharesAUnit) {
  for (int first = 0; first < kCells; ++first) {
    for (int second = 0; second < first; ++second) {
      Grid grid{};
      grid[first] = grid[second] = static_cast<std::uint8_t>((first + second) % kSide + 1);
      const bool shares = row_of(first) == row_of(second) ||
                          column_of(first) == column_of(second) || box_of(first) == box_of(second);
      ASSERT_EQ(has_clash(grid), shares);
      ASSERT_EQ(describe_conflict(Puzzle::classic(grid), {}).has_value(), shares);
    }
  }
  EXPECT_FALSE(has_clash(grid_from_string(kUniqueSolution)));
  EXPECT_TRUE(has_clash(grid_from_string(std::string(kCells, '9'))));
}

TEST(Conflict, NamesBothCellsInTheInputsSymbols) {
  EXPECT_EQ(describe_conflict(Puzzle::classic(grid_from_string(kConflictPuzzle)), {}),
            "r1c1 and r1c9 are both 5 in row 1");

  Puzzle puzzle{{.shape = Shape::boxed(2, 2)}, Cells(16)};
  puzzle.givens[0] = puzzle.givens[10] = 3;
  EXPECT_EQ(describe_conflict(puzzle, {"ABCD"}), std::nullopt);
  puzzle.rules.clues = {cage({1, 0, 10}, 0)};
  EXPECT_EQ(describe_conflict(puzzle, {"ABCD"}), "r1c1 and r3c3 are both C in the cage at r1c2");
  puzzle.rules.main_diagonal = true;
  EXPECT_EQ(describe_conflict(puzzle, {"ABCD"}), "r1c1 and r3c3 are both C in the main diagonal");
}

TEST(Breach, OfCages) {
  Rules rules{.shape = Shape::boxed(2, 2), .clues = {cage({0, 1}, 3)}};
  EXPECT_EQ(breach_in(rules, kSolution4), "none");
  rules.clues[0].values = {8};
  EXPECT_EQ(breach_in(rules, kSolution4), "the cage at r1c1 adds up to 3, not 8");
  EXPECT_EQ(breach_in(rules, Cells(16)), "the cage at r1c1 cannot add up to 8");
  EXPECT_EQ(find_breach(rules, kSolution4, {})->cells, (std::vector{0, 1}));
}

TEST(Breach, OfSandwiches) {
  Rules rules{.shape = Shape::boxed(2, 2),
              .clues = {sandwich(true, 0, 5, 4), sandwich(true, 1, 0, 4)}};
  EXPECT_EQ(breach_in(rules, kSolution4), "none");
  rules.clues = {sandwich(false, 1, 2, 4)};
  EXPECT_EQ(breach_in(rules, kSolution4), "the sandwich in column 2 adds up to 0, not 2");
  rules.clues = {sandwich(true, 3, 1, 4)};
  EXPECT_EQ(breach_in(rules, Cells(16)), "the sandwich in row 4 cannot add up to 1");
}

TEST(Breach, IsNeverInAPartOfASolution) {
  Random random(3);
  for (int percent = 0; percent <= 100; ++percent) {
    const Cells solution = shuffled_solution({}, random);
    Rules rules{.clues = cages_for(solution, kSide, 6, random)};
    for (const Clue& clue : sandwiches_for(solution, kSide)) rules.clues.push_back(clue);
    EXPECT_EQ(breach_in(rules, some_of(solution, percent, random)), "none");
  }
}

}  // namespace
}  // namespace bitdoku::test
