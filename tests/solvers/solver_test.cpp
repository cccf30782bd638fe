#include "solvers/solver.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/error.hpp"
#include "random_puzzles.hpp"
#include "solvers/ascending.hpp"
#include "solvers/propagate/sat_solver.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;

constexpr EngineKind kGeneralEngines[] = {EngineKind::kBacktrack, EngineKind::kDlx,
                                          EngineKind::kColoring, EngineKind::kPropagate};

struct Answer {
  Outcome outcome;
  Cells solution;
  std::uint64_t nodes;
};

Answer solve(EngineKind engine, const Puzzle& puzzle, const Goal& goal) {
  const Puzzle* const puzzles[] = {&puzzle};
  Answer answer{};
  Solver solver({engine});
  solver.solve(puzzles, goal, {&answer.outcome, 1}, {&answer.solution, 1});
  answer.nodes = solver.effort().nodes;
  return answer;
}

Puzzle empty(const Rules& rules) { return {rules, Cells(rules.shape.cells())}; }

std::string refusal(EngineKind engine, const Rules& rules) {
  try {
    solve(engine, empty(rules), {});
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

TEST(Solver, EveryEngineGivesKnownAnswersOnGrids) {
  Grid out_of_range{};
  out_of_range[80] = 200;
  const Grid puzzles[] = {grid_from_string(kUniquePuzzle),     grid_from_string(kMultiplePuzzle),
                          grid_from_string(kUnsolvablePuzzle), grid_from_string(kConflictPuzzle),
                          grid_from_string(kUniqueSolution),   out_of_range};
  for (std::size_t engine = 0; engine < kEngineNames.size(); ++engine) {
    SCOPED_TRACE(kEngineNames[engine]);
    std::vector<Outcome> outcomes(6);
    std::vector<Grid> solutions(6);
    Solver({static_cast<EngineKind>(engine)})
        .solve(puzzles, {kNoLimit, Wanted::kSmallestSolution}, outcomes, solutions);
    EXPECT_EQ(outcomes, (std::vector<Outcome>{{1}, {kMultipleCount}, {0}, {0}, {1}, {0}}));
    EXPECT_EQ(to_string(solutions[0]), kUniqueSolution);
    EXPECT_EQ(to_string(solutions[1]), kMultipleSmallest);
    EXPECT_EQ(to_string(solutions[4]), kUniqueSolution);
  }
}

TEST(Solver, KeepsTheOrderOfAMixedBatch) {
  const Puzzle small = empty({Shape::boxed(2, 2)});
  const Puzzle latin = empty({Shape::latin(4)});
  const Puzzle classic = Puzzle::classic(grid_from_string(kMultiplePuzzle));
  const Puzzle* const puzzles[] = {&small, &classic, &latin, &classic};
  std::vector<Outcome> outcomes(4);
  Solver({}).solve(puzzles, {kNoLimit, Wanted::kCountOnly}, outcomes, {});
  EXPECT_EQ(outcomes, (std::vector<Outcome>{{288}, {kMultipleCount}, {576}, {kMultipleCount}}));
}

TEST(Solver, SaysWhatAnEngineCannotTake) {
  EXPECT_EQ(refusal(EngineKind::kBitslice, {.main_diagonal = true}),
            "the bitslice engine cannot take diagonals; the propagate and backtrack engines can");
  EXPECT_EQ(refusal(EngineKind::kDlx, {.clues = {cage({0, 1}, 3)}}),
            "the dlx engine cannot take Killer sums; the propagate and backtrack engines can");
  EXPECT_EQ(
      refusal(EngineKind::kColoring, {.clues = {sandwich(true, 0, 0)}}),
      "the coloring engine cannot take Sandwich sums; the propagate and backtrack engines can");
}

TEST(Solver, RefutesContradictoryCluesWithoutSearching) {
  const Puzzle last_cell_is_stuck =
      Puzzle::classic(grid_from_string("........9" + std::string(63, '.') + "12345678."));
  for (const Puzzle& puzzle :
       {empty({.clues = {cage({79, 80}, 18)}}),
        empty({.clues = {cage({71, 72, 73, 74, 75, 76, 77, 78, 79, 80}, 0)}}),
        empty({.clues = {sandwich(true, 8, 36)}}), last_cell_is_stuck}) {
    const Answer answer = solve(EngineKind::kBacktrack, puzzle, {});
    EXPECT_EQ(answer.outcome, (Outcome{0, false}));
    EXPECT_EQ(answer.nodes, 0U);
  }

  // Each cage is possible, but the last row adds up to 44.
  const Rules short_row{.clues = {cage({72, 73, 74, 75}, 20), cage({76, 77, 78, 79, 80}, 24)}};
  const Answer answer = solve(EngineKind::kAuto, empty(short_row), {});
  EXPECT_EQ(answer.outcome, (Outcome{0, false}));
  EXPECT_EQ(answer.nodes, 1U);
}

TEST(Solver, GivesUpOnTime) {
  for (const EngineKind engine : kGeneralEngines) {
    const Goal goal{.limit = kNoLimit, .timeout_seconds = 0.01};
    EXPECT_TRUE(solve(engine, empty({Shape::boxed(4, 4)}), goal).outcome.timed_out);
  }
}

TEST(Solver, TakesTheLargestSide) {
  Random random(4);
  const Shape shape = Shape::boxed(8, 8);
  const Puzzle puzzle{{shape}, some_of(shuffled_solution(shape, random), 90, random)};
  const Cells expected = solve(EngineKind::kBacktrack, puzzle, {.limit = 1}).solution;
  EXPECT_TRUE(solves(puzzle, expected));
  for (const EngineKind engine : kGeneralEngines) {
    EXPECT_EQ(solve(engine, puzzle, {1, Wanted::kSmallestSolution}).solution, expected);
  }
}

TEST(Solver, FillsLargeEmptyGrids) {
  for (const Rules& rules : {Rules{Shape::boxed(6, 6)}, Rules{Shape::boxed(4, 4), true, true}}) {
    EXPECT_TRUE(solves(empty(rules), solve(EngineKind::kAuto, empty(rules), {}).solution));
  }
}

// Side 20 makes the lists of candidates long enough to be encoded in subgroups.
TEST(SatSolver, AnswersUnderDecisions) {
  ::setenv("CADICAL_FACTOR", "1", 1);  // with which CaDiCaL 3 aborts at an undeclared variable
  const Puzzle puzzle = empty({Shape::latin(20)});
  const Layout layout(puzzle.rules);
  Board board;
  board.prepare(layout);
  board.reset(puzzle);
  SatSolver sat(board);
  Budget budget(0);
  Cells solution(puzzle.givens.size());
  std::vector<Decision> decisions = {{{0, 7}, true}, {{1, 1}, false}};
  ASSERT_EQ(sat.find(decisions, 1'000'000, solution, budget), SatSolver::Answer::kFound);
  EXPECT_TRUE(solves(puzzle, solution));
  EXPECT_EQ(solution[0], 7);
  EXPECT_NE(solution[1], 1);
  decisions.push_back({{19, 7}, true});
  EXPECT_EQ(sat.find(decisions, 1'000'000, solution, budget), SatSolver::Answer::kNone);
}

TEST(Ascending, ListsMoreThanAPageInOrder) {
  Puzzle puzzle = empty({Shape::latin(5)});
  AscendingSolutions ascending(puzzle, kNoLimit, 0);
  Solver solver({});
  Cells previous;
  std::size_t count = 0;
  for (std::vector<Cells> page; ascending.next(solver, page); count += page.size()) {
    EXPECT_LE(page.size(), 1U << 15);
    for (const Cells& solution : page) {
      ASSERT_TRUE(previous < solution);
      previous = solution;
    }
  }
  EXPECT_EQ(count, 161'280U);
  EXPECT_FALSE(ascending.timed_out());
}

TEST(Ascending, StopsOnTime) {
  AscendingSolutions ascending(empty({}), kNoLimit, 0.01);
  Solver solver({});
  std::vector<Cells> page;
  while (ascending.next(solver, page)) EXPECT_FALSE(page.empty());
  EXPECT_TRUE(ascending.timed_out());
  EXPECT_TRUE(page.empty());
}

}  // namespace
}  // namespace bitdoku::test
