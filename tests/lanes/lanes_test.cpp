// Each build of the lane engine against known counts and against the other engines.
#include <gtest/gtest.h>

#include <numeric>

#include "core/error.hpp"
#include "core/random.hpp"
#include "lanes/search.hpp"
#include "rules/catalog.hpp"
#include "solvers/layout.hpp"
#include "solvers/random_puzzles.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::engine {
namespace {

struct Answers {
  std::vector<Outcome> outcomes;
  std::vector<Cells> solutions;
};

Answers solve(const SolverChoice& choice, const std::vector<Puzzle>& puzzles, const Goal& goal) {
  std::vector<const Puzzle*> pointers;
  pointers.reserve(puzzles.size());
  for (const Puzzle& puzzle : puzzles) pointers.push_back(&puzzle);
  Answers answers{std::vector<Outcome>(puzzles.size()), std::vector<Cells>(puzzles.size())};
  Solver(choice).solve(pointers, goal, answers.outcomes, answers.solutions);
  return answers;
}

Puzzle empty_puzzle(const Rules& rules) { return {rules, Cells(rules.shape.cells())}; }

// A cage without a sum only asks that its cells differ, so these need no rule of their own.
Rules with_groups(const Shape& shape, const std::vector<std::vector<int>>& groups) {
  Rules rules{shape};
  for (const std::vector<int>& group : groups) rules.clues.push_back({&kCage, group});
  return rules;
}

Rules windoku() {
  std::vector<std::vector<int>> windows;
  for (const int at : {10, 14, 46, 50}) {
    windows.push_back({at, at + 1, at + 2, at + 9, at + 10, at + 11, at + 18, at + 19, at + 20});
  }
  return with_groups(Shape{}, windows);
}

Rules anti_knight(const Shape& shape) {
  std::vector<std::vector<int>> pairs;
  for (int a = 0; a < shape.cells(); ++a) {
    for (int b = 0; b < a; ++b) {
      const int rows = a / shape.side - b / shape.side, columns = a % shape.side - b % shape.side;
      if (std::abs(rows * columns) == 2) pairs.push_back({b, a});
    }
  }
  return with_groups(shape, pairs);
}

Rules jigsaw() {
  constexpr std::string_view kRegions = "000011001111222333222333445555444455";
  std::vector<std::vector<int>> regions(6);
  for (int cell = 0; cell < 36; ++cell) regions[kRegions[cell] - '0'].push_back(cell);
  return with_groups(Shape::latin(6), regions);
}

// From `least` percent of a solution's digits up, relabelled. Some have a wrong digit, a digit
// above the side, or pencilmarks.
std::vector<Puzzle> random_puzzles(const Rules& rules, int least, int count) {
  const int side = rules.shape.side;
  const Cells full = solve({EngineKind::kPropagate}, {empty_puzzle(rules)}, {1}).solutions[0];
  Random random(side);
  Cells labels(side);
  std::iota(labels.begin(), labels.end(), 1);
  std::vector<Puzzle> puzzles(count, empty_puzzle(rules));
  for (Puzzle& puzzle : puzzles) {
    random.shuffle(labels);
    const std::uint64_t percent = least + random.below(30), kind = random.below(8);
    for (std::size_t cell = 0; cell < full.size(); ++cell) {
      const int digit = labels[full[cell] - 1];
      if (random.below(100) < percent) puzzle.givens[cell] = digit;
      if (kind == 0) puzzle.pencilmarks.push_back(random.next() | DigitSet{1} << (digit - 1));
    }
    for (DigitSet& marks : puzzle.pencilmarks) marks &= rules.shape.all_digits();
    if (kind >= 6) puzzle.givens[random.below(full.size())] = 1 + random.below(side + 1);
  }
  return puzzles;
}

TEST(Lanes, CountsKnownGrids) {
  Puzzle six = empty_puzzle({Shape::boxed(2, 3)});
  std::iota(six.givens.begin(), six.givens.begin() + 6, 1);
  const std::vector<Puzzle> puzzles = {empty_puzzle({Shape::boxed(2, 2)}),
                                       empty_puzzle({Shape::latin(4)}),
                                       empty_puzzle({Shape::boxed(2, 2), true, true}),
                                       empty_puzzle({Shape::boxed(2, 3), true, true}), six};
  const std::vector<Outcome> expected = {
      {288, false}, {576, false}, {48, false}, {8640, false}, {28'200'960 / 720, false}};
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(solve({EngineKind::kLanes, isa}, puzzles, {kNoLimit, Wanted::kCountOnly}).outcomes,
              expected);
  }
}

TEST(Lanes, BatchesAgreeWithPropagate) {
  const std::pair<Rules, int> families[] = {{{Shape::boxed(2, 2)}, 10},
                                            {{Shape::boxed(3, 2)}, 15},
                                            {{Shape::latin(7)}, 30},
                                            {{Shape{}, true, true}, 18},
                                            {Rules{}, 25},
                                            {windoku(), 15},
                                            {anti_knight(Shape{}), 12},
                                            {jigsaw(), 10},
                                            {{Shape::boxed(2, 5)}, 35},
                                            {{Shape::boxed(4, 4)}, 42}};
  for (const auto& [rules, least] : families) {
    const std::vector<Puzzle> puzzles = random_puzzles(rules, least, 70);
    for (const std::uint64_t limit : {1, 2, 20}) {
      const Goal goal = {limit, Wanted::kSmallestSolution};
      const Answers expected = solve({EngineKind::kPropagate}, puzzles, goal);
      for (std::uint64_t count = 0; count <= std::min<std::uint64_t>(limit, 1); ++count) {
        EXPECT_GT(std::ranges::count(expected.outcomes, count, &Outcome::count), 0);
      }
      for (const Isa isa : supported_isas()) {
        SCOPED_TRACE(testing::Message() << rules.shape.side << ' ' << least << ' ' << name_of(isa));
        const Answers found = solve({EngineKind::kLanes, isa}, puzzles, goal);
        ASSERT_EQ(found.outcomes, expected.outcomes);
        ASSERT_EQ(found.solutions, expected.solutions);
      }
    }
  }
}

// Ten cells of a row have nine digits between them. No deduction of the lanes sees that, and the
// ways to try them are too many.
Puzzle pigeonhole() {
  Puzzle puzzle = empty_puzzle({Shape::boxed(4, 4)});
  puzzle.pencilmarks.assign(256, 0xffff);
  for (const int cell : {0, 1, 2, 4, 5, 6, 8, 9, 12, 13}) puzzle.pencilmarks[cell] = 0x1ff;
  return puzzle;
}

TEST(Lanes, HandsAStubbornPuzzleToPropagate) {
  const Puzzle puzzle = pigeonhole();
  lanes::Root root{&puzzle};
  lanes::Search(lanes::make_board(supported_isas().back()))
      .run({16, Layout(puzzle.rules).groups}, {lanes::Branching::kBest, 1, 1000}, {&root, 1});
  EXPECT_EQ(root.state, lanes::Root::State::kAbandoned);

  const Answers answers = solve({EngineKind::kLanes}, {puzzle, empty_puzzle(puzzle.rules)}, {2});
  EXPECT_EQ(answers.outcomes, (std::vector<Outcome>{{0, false}, {2, false}}));
}

TEST(Lanes, FindsTheSmallestGridWhereASearchInOrderIsLost) {
  const std::vector<Puzzle> puzzles = {empty_puzzle({Shape::boxed(3, 4), true, true})};
  const Goal goal = {2, Wanted::kSmallestSolution};
  EXPECT_EQ(solve({EngineKind::kLanes}, puzzles, goal).solutions,
            solve({EngineKind::kPropagate}, puzzles, goal).solutions);
}

TEST(Lanes, ATimeoutStopsOnlyThePuzzleThatUsesItUp) {
  std::vector<Puzzle> puzzles(2, empty_puzzle({Shape::boxed(3, 4)}));
  puzzles[1].givens = solve({EngineKind::kPropagate}, {puzzles[0]}, {1}).solutions[0];
  const Answers answers =
      solve({EngineKind::kLanes}, puzzles, {kNoLimit, Wanted::kCountOnly, 0.02});
  EXPECT_TRUE(answers.outcomes[0].timed_out);
  EXPECT_EQ(answers.outcomes[1], (Outcome{1, false}));
}

// Some have a wrong sum, or lack cages or sums.
TEST(Lanes, KillersAgreeWithPropagate) {
  Random random(1);
  std::vector<Puzzle> puzzles;
  for (const Shape shape : {Shape::boxed(2, 2), Shape::boxed(2, 3), Shape::latin(5), Shape{}}) {
    const Cells full = solve({EngineKind::kPropagate}, {empty_puzzle({shape})}, {1}).solutions[0];
    for (int round = 0; round < 24; ++round) {
      Puzzle& puzzle = puzzles.emplace_back(empty_puzzle({shape}));
      std::vector<Clue>& cages = puzzle.rules.clues =
          test::cages_for(full, shape.side, 2 + round % 4, random);
      if (round % 3 == 0) ++cages.front().values[0], --cages.back().values[0];
      if (round % 8 == 1) cages[random.below(cages.size())].values[0] += round * round * round * 10;
      if (round % 4 == 2) cages[random.below(cages.size())].values.clear();
      if (round % 5 == 2) cages.erase(cages.begin() + 1);
    }
  }
  const Goal goal = {5, Wanted::kSmallestSolution};
  const Answers expected = solve({EngineKind::kPropagate}, puzzles, goal);
  for (const std::uint64_t count : {0, 1, 2, 5}) {
    EXPECT_GT(std::ranges::count(expected.outcomes, count, &Outcome::count), 0);
  }
  for (const Isa isa : supported_isas()) {
    const Answers found = solve({EngineKind::kLanes, isa}, puzzles, goal);
    ASSERT_EQ(found.outcomes, expected.outcomes) << name_of(isa);
    ASSERT_EQ(found.solutions, expected.solutions) << name_of(isa);
  }
}

TEST(Lanes, RefusesLargeKillersAndLargerGrids) {
  const Rules killer = {.shape = Shape::boxed(2, 5), .clues = {{&kCage, {0, 1}, {3}}}};
  EXPECT_THROW(solve({EngineKind::kLanes}, {empty_puzzle(killer)}, {}), Error);
  EXPECT_THROW(solve({EngineKind::kLanes}, {empty_puzzle({Shape::latin(17)})}, {}), Error);
}

}  // namespace
}  // namespace bitdoku::engine
