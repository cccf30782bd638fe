// The one-puzzle solver must answer as the kernel does, alone and behind the adaptive kernel.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/interruption.hpp"
#include "single/single_solver.hpp"
#include "support/puzzles.hpp"

namespace bitdoku {
namespace {

using namespace engine;

const Grid kUnique = grid_from_string(test::kUniquePuzzle);
const Grid kFull = grid_from_string(test::kUniqueSolution);
const Grid kMultiple = grid_from_string(test::kMultiplePuzzle);
const Grid kEmpty = {};

// It has no solution, and a search without restarts takes very long to see that.
const Grid kStubborn = grid_from_string(
    "....4..7........2........6..3...5..........375.........................92.6.37...");

constexpr std::uint64_t kManyNodes = 5000;

struct Answers {
  std::vector<Outcome> outcomes;
  std::vector<Grid> solutions;
};

template <class Root>
Answers answers_of(Kernel& kernel, const std::vector<Root>& roots, const Goal& goal) {
  Answers answers{std::vector<Outcome>(roots.size(), {99, true}),
                  std::vector<Grid>(goal.wanted == Wanted::kCountOnly ? 0 : roots.size())};
  kernel.solve(std::span(roots), goal, answers.outcomes, answers.solutions);
  for (std::size_t i = 0; i < answers.solutions.size(); ++i) {
    if (answers.outcomes[i].count == 0) answers.solutions[i] = {};
  }
  return answers;
}

std::vector<Grid> mixed_puzzles(std::size_t count) {
  Random random(count);
  std::vector<Grid> puzzles(count);
  for (Grid& puzzle : puzzles) {
    puzzle = random.below(2) == 0 ? test::random_sparse(random, 10 + random.below(22))
                                  : test::random_solvable(random, 20 + random.below(30));
  }
  return puzzles;
}

class SingleTest : public testing::TestWithParam<Isa> {
 protected:
  template <class Root>
  void expect_the_kernels_answers(const std::vector<Root>& roots) {
    for (const std::uint64_t limit : {1, 2, 30}) {
      const Goal goal = {limit, Wanted::kSmallestSolution};
      const Answers expected = answers_of(*lanes, roots, goal);
      std::size_t answered = 0;
      for (std::size_t i = 0; i < roots.size(); ++i) {
        Grid solution = {};
        const auto count = single->solve(roots[i], goal, kManyNodes, solution);
        if (!count) continue;
        ++answered;
        ASSERT_EQ(*count, expected.outcomes[i].count) << i;
        ASSERT_EQ(solution, expected.solutions[i]) << i;
      }
      EXPECT_GE(answered, roots.size() * 98 / 100);
    }
  }

  std::unique_ptr<SingleSolver> single = make_single_solver(GetParam());
  std::unique_ptr<Kernel> adaptive = make_adaptive_kernel(GetParam());
  std::unique_ptr<Kernel> lanes = make_kernel(GetParam());
  Grid found = {};
};

INSTANTIATE_TEST_SUITE_P(, SingleTest, testing::ValuesIn(supported_isas()),
                         [](const auto& isa) { return std::string(name_of(isa.param)); });

TEST_P(SingleTest, GivesKnownAnswers) {
  const Goal goal = {kNoLimit, Wanted::kSmallestSolution};
  EXPECT_EQ(single->solve(kUnique, goal, kManyNodes, found), 1U);
  EXPECT_EQ(found, kFull);
  EXPECT_EQ(single->solve(kMultiple, goal, kManyNodes, found), test::kMultipleCount);
  EXPECT_EQ(to_string(found), test::kMultipleSmallest);
  EXPECT_EQ(single->solve(grid_from_string(test::kUnsolvablePuzzle), goal, kManyNodes, found), 0U);
  EXPECT_EQ(single->solve(kEmpty, {1, Wanted::kAnySolution}, kManyNodes, found), 1U);
  EXPECT_TRUE(test::solves(kEmpty, found));
}

TEST_P(SingleTest, AgreesWithTheKernelOnGrids) { expect_the_kernels_answers(mixed_puzzles(600)); }

TEST_P(SingleTest, AgreesWithTheKernelOnPencilmarks) {
  Random random(3);
  std::vector<CandidateSet> roots;
  for (int i = 0; i < 300; ++i) {
    const Grid full = test::random_full_grid(random);
    CandidateSet& root = roots.emplace_back(CandidateSet::everything());
    for (int cell = 0; cell < kCells; ++cell) {
      const unsigned kept = random.below(100) == 0 ? 0 : 1U << (full[cell] - 1);
      root.keep_only(cell, kept | (random.below(512) & random.below(512)));
    }
  }
  expect_the_kernels_answers(roots);
}

// Such a batch makes the kernel dive, two guesses at a time.
TEST_P(SingleTest, AgreesWithTheKernelWhereSolutionsArePlentiful) {
  Random random(4);
  std::vector<Grid> puzzles(2500);
  for (Grid& puzzle : puzzles) puzzle = test::random_solvable(random, 14 + random.below(22));
  const Answers answers = answers_of(*lanes, puzzles, {});
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    ASSERT_EQ(single->solve(puzzles[i], {}, 100 * kManyNodes, found), answers.outcomes[i].count);
    ASSERT_TRUE(test::solves(puzzles[i], answers.solutions[i])) << i;
  }
}

TEST_P(SingleTest, ABadByteOrAClashLeavesNoSolution) {
  for (int value = 10; value < 256; ++value) {
    Grid puzzle = kUnique;
    puzzle[value % kCells] = value;
    ASSERT_EQ(single->solve(puzzle, {}, 1, found), 0U) << value;
  }
  for (int a = 0; a < kCells; ++a) {
    for (int b = 0; b < a; ++b) {
      const bool clash =
          row_of(a) == row_of(b) || column_of(a) == column_of(b) || box_of(a) == box_of(b);
      if (!clash) continue;
      Grid puzzle = {};
      puzzle[a] = puzzle[b] = 1 + (a + b) % kSide;
      ASSERT_EQ(single->solve(puzzle, {}, 1, found), 0U) << a << ' ' << b;
    }
  }
}

TEST_P(SingleTest, GivesUpAtItsBudget) {
  EXPECT_EQ(single->solve(kEmpty, {kNoLimit}, 100, found), std::nullopt);
  EXPECT_EQ(single->nodes(), 100U);
}

// Any change to propagation or branching shows here. Every build searches alike.
TEST_P(SingleTest, SearchesTheSameNodesAsEver) {
  for (const Grid& puzzle : mixed_puzzles(200)) {
    single->solve(puzzle, {10, Wanted::kSmallestSolution}, kManyNodes, found);
  }
  EXPECT_EQ(single->nodes(), 5156U);
}

TEST_P(SingleTest, AnswersDoNotDependOnTheSizeOfACall) {
  for (const std::size_t size : {0, 1, 4, 64, 65, 128, 129, 192, 193}) {
    std::vector<Grid> puzzles = mixed_puzzles(size);
    if (size >= 4) puzzles[size / 2] = kStubborn;
    for (const Goal& goal : {Goal{2, Wanted::kSmallestSolution}, Goal{40, Wanted::kCountOnly}}) {
      const Answers answers = answers_of(*adaptive, puzzles, goal);
      const Answers expected = answers_of(*lanes, puzzles, goal);
      EXPECT_EQ(answers.outcomes, expected.outcomes) << size;
      EXPECT_EQ(answers.solutions, expected.solutions) << size;
    }
  }
}

TEST_P(SingleTest, OnlyManyPuzzlesOrALongSearchTakeLanes) {
  answers_of(*adaptive, std::vector(16, kUnique), {});
  EXPECT_EQ(adaptive->effort().lane_slots, 0U);

  EXPECT_EQ(answers_of(*adaptive, std::vector{kStubborn}, {}).outcomes[0], Outcome{0});
  EXPECT_LT(adaptive->effort().nodes, 30'000U);

  const Effort before = adaptive->effort();
  answers_of(*adaptive, std::vector(1000, kUnique), {});
  EXPECT_GE(adaptive->effort().lane_slots, before.lane_slots + 1000);
}

TEST_P(SingleTest, TimesOutAsTheKernelDoes) {
  for (const double seconds : {1e-9, 0.02}) {
    const Goal goal = {kNoLimit, Wanted::kCountOnly, seconds};
    const Answers answers = answers_of(*adaptive, std::vector{kFull, kEmpty, kFull}, goal);
    EXPECT_EQ(answers.outcomes[0], Outcome{1});
    EXPECT_TRUE(answers.outcomes[1].timed_out);
    EXPECT_EQ(answers.outcomes[2], Outcome{1});
  }
  const Goal hurried = {kNoLimit, Wanted::kCountOnly, 1e-9};
  EXPECT_TRUE(answers_of(*adaptive, std::vector{kMultiple}, hurried).outcomes[0].timed_out);
}

TEST_P(SingleTest, AnEndlessSearchCanBeInterrupted) {
  Interruption interruption;
  const Interruption::Scope scope(&interruption);
  interruption.request();
  EXPECT_THROW(answers_of(*adaptive, std::vector{kEmpty}, {kNoLimit, Wanted::kCountOnly}), Error);
}

}  // namespace
}  // namespace bitdoku
