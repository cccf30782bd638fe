#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "support/puzzles.hpp"
#include "vicinity/completer.hpp"
#include "vicinity/rectangles.hpp"

namespace bitdoku {
namespace {

using namespace engine;

const Grid kSparse = grid_from_string(
    "...8.9..432.....5....6.....5...3....1..............7.8..87.......9............13.");
const Grid kMinimal = grid_from_string(
    "...81.7.2...3...187........9..7..4..2....8...4.6....8..5..92........3.46.....5.3.");

// By the definition: every choice of givens, of blank cells and of digits is solved.
class BruteForce {
 public:
  explicit BruteForce(const Move& move) : move_(move) {}

  std::vector<Grid> around(const Grid& seed) {
    seed_ = seed;
    take_off(seed, 0, move_.off);
    return unique_ones();
  }

  std::vector<Grid> completing(const Grid& stem) {
    put_on(stem, 0, move_.on);
    return unique_ones();
  }

 private:
  void take_off(Grid puzzle, int first, int count) {
    if (count == 0) return put_on(puzzle, 0, move_.on);
    for (int cell = first; cell < kCells; ++cell) {
      if (seed_[cell] == 0) continue;
      puzzle[cell] = 0;
      take_off(puzzle, cell + 1, count - 1);
      puzzle[cell] = seed_[cell];
    }
  }

  void put_on(Grid puzzle, int first, int count) {
    if (count == 0) return tried_.push_back(puzzle);
    for (int cell = first; cell < kCells; ++cell) {
      if (puzzle[cell] != 0 || (move_.same_pattern && seed_[cell] == 0)) continue;
      for (int digit = 1; digit <= kSide; ++digit) {
        puzzle[cell] = digit;
        put_on(puzzle, cell + 1, count - 1);
      }
      puzzle[cell] = 0;
    }
  }

  std::vector<Grid> unique_ones() const {
    std::vector<Outcome> outcomes(tried_.size());
    make_kernel(supported_isas().back())
        ->solve(tried_, {.wanted = Wanted::kCountOnly}, outcomes, {});
    std::vector<Grid> unique;
    for (std::size_t index = 0; index < tried_.size(); ++index) {
      if (outcomes[index].count == 1) unique.push_back(tried_[index]);
    }
    return unique;
  }

  Move move_;
  Grid seed_{};
  std::vector<Grid> tried_;
};

std::vector<Grid> puzzles_of(const std::vector<Find>& finds) {
  std::vector<Grid> puzzles;
  puzzles.reserve(finds.size());
  for (const Find& find : finds) puzzles.push_back(find.puzzle);
  return puzzles;
}

std::vector<Find> search(const Grid& seed, const Move& move, std::size_t batch = 1000,
                         Isa isa = supported_isas().back()) {
  Completer completer(isa);
  Stems stems(seed, move);
  std::vector<Find> finds;
  for (bool has_more = true; has_more;) {
    std::vector<Stem> some;
    has_more = stems.fill(some, batch);
    for (const Find& find : completer.complete(some, move)) finds.push_back(find);
  }
  return finds;
}

// The same puzzles, as often, and in the same order.
void expect_as_brute_force(const Grid& seed, const Move& move, std::size_t at_least) {
  const std::vector<Grid> expected = BruteForce(move).around(seed);
  EXPECT_GE(expected.size(), at_least);
  EXPECT_EQ(puzzles_of(search(seed, move)), expected) << to_string(seed);
}

TEST(Vicinity, OneOffOneOnIsComplete) {
  expect_as_brute_force(kSparse, {1, 1}, 17);
  expect_as_brute_force(kMinimal, {1, 1}, 50);
}

TEST(Vicinity, TwoOffOneOnIsComplete) {
  Grid with_spare = kSparse;
  const Grid solution = search(kSparse, {0, 1}).front().solution;
  const auto blank = std::find(kSparse.begin(), kSparse.end(), 0) - kSparse.begin();
  with_spare[blank] = solution[blank];
  expect_as_brute_force(with_spare, {2, 1}, 17);
  expect_as_brute_force(kMinimal, {2, 1}, 1);
}

// A few stems of each seed, since brute force tries 160,000 puzzles for each.
TEST(Vicinity, OneOffTwoOnIsComplete) {
  for (const Grid& seed : {kSparse, kMinimal}) {
    std::vector<Stem> stems;
    Stems(seed, {1, 2}).fill(stems, 2);
    std::vector<Grid> expected;
    for (const Stem& stem : stems) {
      const std::vector<Grid> some = BruteForce({1, 2}).completing(stem.puzzle);
      expected.insert(expected.end(), some.begin(), some.end());
    }
    EXPECT_GT(expected.size(), 120U);
    EXPECT_EQ(puzzles_of(Completer(supported_isas().back()).complete(stems, {1, 2})), expected);
  }
}

TEST(Vicinity, TheSamePatternIsComplete) {
  expect_as_brute_force(kMinimal, {1, 1, true}, 24);
  expect_as_brute_force(kMinimal, {2, 2, true}, 277);
  expect_as_brute_force(kSparse, {3, 3, true}, 680);
}

TEST(Vicinity, OtherMovesAreComplete) {
  Random random(1);
  expect_as_brute_force(test::random_solvable(random, 78), {2, 0}, 1);
  expect_as_brute_force(test::random_solvable(random, 75), {0, 3}, 20);
  expect_as_brute_force(test::random_solvable(random, 80), {1, 3}, 0);
}

TEST(Vicinity, ASeedNeedNotBeUnique) {
  expect_as_brute_force(grid_from_string(test::kMultiplePuzzle), {0, 1}, 1);
  expect_as_brute_force(grid_from_string(test::kUnsolvablePuzzle), {1, 1}, 1);
  expect_as_brute_force(grid_from_string(test::kConflictPuzzle), {1, 1}, 0);
  EXPECT_TRUE(search(grid_from_string(test::kConflictPuzzle), {3, 1}).empty());
}

TEST(Vicinity, IsTheSameInAnyBatchesAndUnderEveryInstructionSet) {
  const std::vector<Find> expected = search(kMinimal, {2, 1});
  for (const Find& find : expected) EXPECT_TRUE(test::solves(find.puzzle, find.solution));
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(puzzles_of(search(kMinimal, {2, 1}, 37, isa)), puzzles_of(expected)) << name_of(isa);
  }
}

TEST(Vicinity, RefusesMovesThatMakeNoSense) {
  for (const Move move : {Move{0, 0}, {-1, 1}, {1, 82}, {2, 1, true}}) {
    EXPECT_THROW(move.check(), Error);
  }
}

TEST(FreeRectangle, LeavesSeveralSolutionsWhenAllElseIsGiven) {
  Random random(2);
  std::vector<Grid> puzzles;
  for (int draw = 0; draw < 300; ++draw) {
    Grid solution = test::random_full_grid(random);
    Grid puzzle{};
    for (int cell = draw % 5; cell < kCells; cell += 5) puzzle[cell] = solution[cell];
    const CellSet corners = find_free_rectangle(puzzle, solution);
    for_each_bit(corners, [&](int cell) {
      EXPECT_EQ(puzzle[cell], 0);
      solution[cell] = 0;
    });
    if (corners != 0) puzzles.push_back(solution);
  }
  EXPECT_GT(puzzles.size(), 200U);
  std::vector<Outcome> outcomes(puzzles.size());
  make_kernel(Isa::kPortable)->solve(puzzles, {.wanted = Wanted::kCountOnly}, outcomes, {});
  for (const Outcome& outcome : outcomes) EXPECT_EQ(outcome.count, 2U);
}

}  // namespace
}  // namespace bitdoku
