// Answers that are known, or that check themselves. Needs no other solver, so that
// scripts/test-aarch64.sh can cross-compile it.
#include "bitslice/kernel.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "core/error.hpp"
#include "each_build.hpp"
#include "support/puzzles.hpp"

namespace bitdoku {
namespace {

using namespace engine;

using test::Answers;
using Outcomes = std::vector<Outcome>;

const Grid kUnique = grid_from_string(test::kUniquePuzzle);
const Grid kFull = grid_from_string(test::kUniqueSolution);
const Grid kMultiple = grid_from_string(test::kMultiplePuzzle);
const Grid kEmpty = {};

constexpr std::string_view kSmallestGrid =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

class KernelTest : public test::EachBuild {};
BITDOKU_TEST_EACH_BUILD(KernelTest);

TEST(Isa, NamesGoBothWays) {
  for (const Isa isa : {Isa::kPortable, Isa::kAvx2, Isa::kAvx512}) {
    EXPECT_EQ(isa_named(name_of(isa)), isa);
  }
  EXPECT_EQ(name_of(Isa::kAvx2), "avx2");
  EXPECT_FALSE(isa_named("auto"));
}

TEST(Isa, OnlySupportedBuildsAreMade) {
  const std::vector<Isa> supported = supported_isas();
  EXPECT_EQ(supported.front(), Isa::kPortable);
  for (const Isa isa : {Isa::kPortable, Isa::kAvx2, Isa::kAvx512}) {
    if (std::count(supported.begin(), supported.end(), isa) != 0) {
      EXPECT_NE(make_kernel(isa), nullptr);
    } else {
      EXPECT_THROW(make_kernel(isa), Error);
    }
  }
}

TEST_P(KernelTest, GivesKnownAnswers) {
  const Answers answers = solve({kUnique, kMultiple, grid_from_string(test::kUnsolvablePuzzle),
                                 grid_from_string(test::kConflictPuzzle), kEmpty, kFull},
                                {100, Wanted::kSmallestSolution});
  EXPECT_EQ(answers.outcomes, (Outcomes{{1}, {test::kMultipleCount}, {0}, {0}, {100}, {1}}));
  EXPECT_EQ(answers.solutions[0], kFull);
  EXPECT_EQ(to_string(answers.solutions[1]), test::kMultipleSmallest);
  EXPECT_EQ(to_string(answers.solutions[4]), kSmallestGrid);
  EXPECT_EQ(answers.solutions[5], kFull);
}

TEST_P(KernelTest, StopsAtExactlyTheLimit) {
  for (const std::uint64_t limit : {1, 2, 3, 24, 25, 26, 4097}) {
    const Answers answers = solve({kMultiple, kEmpty}, {limit, Wanted::kSmallestSolution});
    EXPECT_EQ(answers.outcomes,
              (Outcomes{{std::min<std::uint64_t>(limit, test::kMultipleCount)}, {limit}}));
    EXPECT_EQ(to_string(answers.solutions[0]), test::kMultipleSmallest);
  }
}

TEST_P(KernelTest, KeepsAllSixtyFourBitsOfTheLimit) {
  for (const std::uint64_t limit : {(std::uint64_t{1} << 32) + 1, kNoLimit}) {
    EXPECT_EQ(solve({kMultiple}, {limit}).outcomes, Outcomes{{test::kMultipleCount}});
  }
}

// Each box of the top band has the columns 147, 258 and 369. Each of those three sets of digits
// fills its nine cells as a Latin square of order 3, in 12 ways: 12^3 in all.
TEST_P(KernelTest, CountsAndListsTheWaysToFillABand) {
  Grid puzzle = grid_from_string(kSmallestGrid);
  std::fill_n(puzzle.begin(), 27, 0);
  EXPECT_EQ(solve({puzzle}, {kNoLimit, Wanted::kCountOnly}).outcomes, Outcomes{{1728}});

  std::set<Grid> seen;
  Outcomes outcomes(1);
  kernel->enumerate(std::vector{CandidateSet::of(puzzle)}, {kNoLimit}, outcomes,
                    [&](std::size_t /*root*/, const Grid& solution) {
                      EXPECT_TRUE(test::solves(puzzle, solution));
                      EXPECT_TRUE(seen.insert(solution).second);
                    });
  EXPECT_EQ(outcomes, Outcomes{{1728}});
  EXPECT_EQ(seen.size(), 1728U);
}

TEST_P(KernelTest, ABadByteSpoilsOnlyItsOwnPuzzle) {
  std::vector<Grid> puzzles;
  for (int value = 10; value < 256; ++value) {
    for (const Grid& puzzle : {kUnique, kFull, kEmpty}) {
      puzzles.emplace_back(puzzle)[value % kCells] = value;
      puzzles.push_back(kUnique);
    }
  }
  const Answers answers = solve(puzzles, {});
  for (std::size_t i = 0; i < puzzles.size(); i += 2) {
    ASSERT_EQ(answers.outcomes[i], Outcome{0}) << i;
    ASSERT_EQ(answers.outcomes[i + 1], Outcome{1}) << i;
    ASSERT_EQ(answers.solutions[i + 1], kFull) << i;
  }
}

TEST_P(KernelTest, SeesEveryClashOfTwoGivens) {
  std::vector<Grid> puzzles;
  for (int a = 0; a < kCells; ++a) {
    for (int b = 0; b < a; ++b) {
      if (row_of(a) != row_of(b) && column_of(a) != column_of(b) && box_of(a) != box_of(b))
        continue;
      Grid& puzzle = puzzles.emplace_back();
      puzzle[a] = puzzle[b] = 1 + (a + b) % kSide;
    }
  }
  EXPECT_EQ(solve(puzzles, {}).outcomes, Outcomes(810, {0}));
}

TEST_P(KernelTest, IgnoresTheSpareBitsOfACandidateSet) {
  CandidateSet all_bits{}, no_cell = CandidateSet::everything();
  all_bits.bytes.fill(0xff);
  no_cell.keep_only(40, 0);
  const Answers answers =
      solve<CandidateSet>({all_bits, CandidateSet{}, no_cell}, {2, Wanted::kSmallestSolution});
  EXPECT_EQ(answers.outcomes, (Outcomes{{2}, {0}, {0}}));
  EXPECT_EQ(to_string(answers.solutions[0]), kSmallestGrid);
}

TEST_P(KernelTest, ATimeoutStopsOnlyTheEndlessPuzzle) {
  for (const Wanted wanted : {Wanted::kCountOnly, Wanted::kSmallestSolution}) {
    const Answers answers = solve({kFull, kEmpty, kFull}, {kNoLimit, wanted, 0.01});
    EXPECT_EQ(answers.outcomes[0], Outcome{1});
    EXPECT_TRUE(answers.outcomes[1].timed_out);
    EXPECT_EQ(answers.outcomes[2], Outcome{1});
  }
}

TEST_P(KernelTest, AGenerousTimeoutChangesNothing) {
  const Answers answers = solve({kMultiple, kEmpty}, {2, Wanted::kSmallestSolution, 3600});
  EXPECT_EQ(answers.outcomes, (Outcomes{{2}, {2}}));
  EXPECT_EQ(to_string(answers.solutions[1]), kSmallestGrid);
}

TEST_P(KernelTest, SurvivesAVisitorThatThrows) {
  Outcomes outcomes(1);
  const auto refuse = [](std::size_t, const Grid&) { throw std::runtime_error("enough"); };
  EXPECT_THROW(
      kernel->enumerate(std::vector{CandidateSet::everything()}, {kNoLimit}, outcomes, refuse),
      std::runtime_error);
  EXPECT_EQ(solve({kMultiple}, {kNoLimit}).outcomes, Outcomes{{test::kMultipleCount}});
}

// Found by hill-climbing on the size of the search. None has a solution, and each needs a restart.
TEST_P(KernelTest, RefutesStubbornGridsInFewNodes) {
  const std::vector<Grid> puzzles = {
      grid_from_string(
          "....4..7........2........6..3...5..........375.........................92.6.37..."),
      grid_from_string(
          "......5..1.749..........8.....1.............8.6352.......2....9...........5.....4"),
      grid_from_string(
          "........8......1.4..9.56.....6.2..............9.....7.......4.2..........6597...."),
      kUnique};
  const Answers answers = solve(puzzles, {});
  EXPECT_EQ(answers.outcomes, (Outcomes{{0}, {0}, {0}, {1}}));
  EXPECT_EQ(answers.solutions[3], kFull);
  EXPECT_LT(kernel->effort().nodes, 60'000U);
}

// No search that is quick enough for a test gets as far as this rule by itself.
TEST(NarrowestBand, CountsEverySolutionOnce) {
  Grid band = grid_from_string(kSmallestGrid);
  std::fill_n(band.begin(), 27, 0);
  EXPECT_EQ(test::count_by_narrowest_band(CandidateSet::of(band)), Outcome{1728});
  EXPECT_EQ(test::count_by_narrowest_band(CandidateSet::of(kMultiple)),
            Outcome{test::kMultipleCount});
}

// A solution is the smallest if, at each cell, none has the same start and a lower digit.
TEST_P(KernelTest, NothingIsSmallerThanTheSmallestSolutionOfASparseGrid) {
  Random random(5);
  std::vector<Grid> puzzles(GetParam() == "wide" ? 40 : 200);
  for (Grid& puzzle : puzzles) puzzle = test::random_solvable(random, 8 + random.below(12));
  const Answers answers = solve(puzzles, {1, Wanted::kSmallestSolution});

  std::vector<CandidateSet> smaller;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    ASSERT_TRUE(test::solves(puzzles[i], answers.solutions[i])) << to_string(puzzles[i]);
    CandidateSet start = CandidateSet::of(puzzles[i]);
    for (int cell = 0; cell < kCells; ++cell) {
      const unsigned digit = 1U << (answers.solutions[i][cell] - 1);
      smaller.emplace_back(start).keep_only(cell, digit - 1);
      start.keep_only(cell, digit);
    }
  }
  EXPECT_EQ(solve(smaller, {1, Wanted::kCountOnly}).outcomes, Outcomes(smaller.size(), {0}));
}

// Any change to propagation, branching or scheduling shows here. If it is meant, and the benchmark
// agrees, write the new figures.
TEST_P(KernelTest, SearchesTheSameNodesAsEver) {
  const std::map<std::string, std::uint64_t> signatures = {
      {"portable", 18689}, {"avx2", 27500}, {"avx512", 33900}, {"wide", 33900}};
  Random random(1);
  std::vector<Grid> puzzles(600);
  for (Grid& puzzle : puzzles) puzzle = test::random_sparse(random, 16 + random.below(12));
  solve(puzzles, {10, Wanted::kSmallestSolution});
  EXPECT_EQ(kernel->effort().nodes, signatures.at(GetParam()));
  EXPECT_GE(kernel->effort().lane_slots, kernel->effort().nodes);
}

}  // namespace
}  // namespace bitdoku
