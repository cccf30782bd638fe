// Seeded properties: every engine agrees with the textbook solver.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "random_puzzles.hpp"
#include "solvers/ascending.hpp"
#include "solvers/engine.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;

enum class Variant : std::uint8_t {
  kPlain,
  kPencilmarks,
  kDiagonals,
  kBareCages,
  kKiller,
  kSandwich
};

struct Family {
  const char* name;
  Shape shape;
  Variant variant;
  int percent_given;
  int puzzles;
};

void PrintTo(const Family& family, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << family.name;
}

void drop_some(std::vector<Clue>& clues, Random& random) {
  const std::uint64_t quarters = random.below(4);
  std::erase_if(clues, [&](const Clue&) { return random.below(4) < quarters; });
}

Cells diagonal_solution(const Rules& rules, Random& random) {
  Puzzle seed{rules, Cells(rules.shape.cells())};
  std::copy_n(shuffled_solution(rules.shape, random).begin(), rules.shape.side,
              seed.givens.begin());
  const Puzzle* const puzzles[] = {&seed};
  Outcome outcome{};
  Cells solution;
  Solver({EngineKind::kDlx}).solve(puzzles, {.limit = 1}, {&outcome, 1}, {&solution, 1});
  return solution;
}

// One puzzle in three is spoilt by a digit that is not the solution's.
Puzzle random_puzzle(const Family& family, Random& random) {
  const int side = family.shape.side;
  Puzzle puzzle{.rules = {.shape = family.shape}};
  Rules& rules = puzzle.rules;
  rules.main_diagonal = family.variant == Variant::kDiagonals;
  rules.anti_diagonal = rules.main_diagonal && random.below(2) == 0;
  Cells solution = rules.main_diagonal ? diagonal_solution(rules, random)
                                       : shuffled_solution(family.shape, random);
  if (family.variant == Variant::kKiller || family.variant == Variant::kBareCages) {
    rules.clues = cages_for(solution, side, 6, random);
    drop_some(rules.clues, random);
    for (Clue& cage : rules.clues) {
      if (family.variant == Variant::kBareCages || random.below(16) == 0) cage.values.clear();
    }
  } else if (family.variant == Variant::kSandwich) {
    rules.clues = sandwiches_for(solution, side);
    drop_some(rules.clues, random);
  } else if (family.variant == Variant::kPencilmarks) {
    for (const int digit : solution) {
      puzzle.pencilmarks.push_back((random.next() | DigitSet{1} << (digit - 1)) &
                                   family.shape.all_digits());
    }
  }
  puzzle.givens =
      some_of(solution, family.percent_given + static_cast<int>(random.below(20)), random);
  if (random.below(3) == 0) {
    const std::uint64_t cell = random.below(solution.size());
    puzzle.givens[cell] = static_cast<std::uint8_t>(solution[cell] % side + 1);
  }
  return puzzle;
}

std::vector<EngineKind> engines_for(const Family& family) {
  std::vector<EngineKind> engines = {EngineKind::kAuto, EngineKind::kBacktrack,
                                     EngineKind::kPropagate};
  if (family.variant != Variant::kKiller && family.variant != Variant::kSandwich) {
    engines.insert(engines.end(), {EngineKind::kDlx, EngineKind::kColoring});
  }
  return engines;
}

// The textbook solver meets them in ascending order.
std::vector<Cells> first_solutions(const Puzzle& puzzle, std::uint64_t limit) {
  const Puzzle* const puzzles[] = {&puzzle};
  std::vector<Cells> solutions;
  Outcome outcome{};
  Solver({EngineKind::kBacktrack})
      .enumerate(puzzles, {.limit = limit}, {&outcome, 1}, [&](std::size_t, auto solution) {
        solutions.emplace_back(solution.begin(), solution.end());
      });
  return solutions;
}

constexpr std::uint64_t kLimit = 30;

void expect_agreement(Solver& solver, const Puzzle& puzzle, const std::vector<Cells>& expected) {
  const Puzzle* const puzzles[] = {&puzzle};
  for (const std::uint64_t limit : {std::uint64_t{1}, std::uint64_t{2}, kLimit}) {
    Outcome outcome{};
    Cells smallest;
    solver.solve(puzzles, {limit, Wanted::kSmallestSolution}, {&outcome, 1}, {&smallest, 1});
    EXPECT_EQ(outcome, (Outcome{std::min<std::uint64_t>(limit, expected.size()), false}));
    if (!expected.empty()) {
      EXPECT_EQ(smallest, expected.front());
    }
  }
  AscendingSolutions ascending(puzzle, kLimit, 0);
  std::vector<Cells> listed;
  for (std::vector<Cells> page; ascending.next(solver, page);) {
    listed.insert(listed.end(), page.begin(), page.end());
  }
  EXPECT_EQ(listed, expected);
}

class Agreement : public testing::TestWithParam<Family> {};

TEST_P(Agreement, OnCountsAndSmallestSolutions) {
  const Family& family = GetParam();
  std::set<std::size_t> verdicts;
  for (int index = 0; index < family.puzzles; ++index) {
    Random random(1, index);
    const Puzzle puzzle = random_puzzle(family, random);
    const std::vector<Cells> expected = first_solutions(puzzle, kLimit);
    for (const Cells& solution : expected) ASSERT_TRUE(solves(puzzle, solution));
    verdicts.insert(std::min<std::size_t>(expected.size(), 2));
    for (const EngineKind engine : engines_for(family)) {
      SCOPED_TRACE(testing::Message() << kEngineNames[static_cast<int>(engine)] << " on " << index);
      static std::array<std::optional<Solver>, kEngineNames.size()> reused;
      std::optional<Solver>& solver = reused[static_cast<int>(engine)];
      if (!solver) solver.emplace(SolverChoice{engine});
      expect_agreement(*solver, puzzle, expected);
    }
  }
  EXPECT_EQ(verdicts.size(), 3U) << "the family should have none, one and several solutions";
}

const Family kFamilies[] = {
    {"Plain4", Shape::boxed(2, 2), Variant::kPlain, 20, 100},
    {"Plain6", Shape::boxed(2, 3), Variant::kPlain, 25, 60},
    {"Tall6", Shape::boxed(3, 2), Variant::kPlain, 25, 40},
    {"Plain9", Shape::boxed(3, 3), Variant::kPlain, 38, 40},
    {"Plain12", Shape::boxed(3, 4), Variant::kPlain, 52, 16},
    {"Plain16", Shape::boxed(4, 4), Variant::kPlain, 55, 12},
    {"Plain36", Shape::boxed(6, 6), Variant::kPlain, 75, 10},
    {"Latin5", Shape::latin(5), Variant::kPlain, 25, 60},
    {"Latin7", Shape::latin(7), Variant::kPlain, 38, 40},
    {"Pencilmarks9", Shape::boxed(3, 3), Variant::kPencilmarks, 12, 30},
    {"Diagonals6", Shape::boxed(2, 3), Variant::kDiagonals, 15, 60},
    {"Diagonals9", Shape::boxed(3, 3), Variant::kDiagonals, 32, 20},
    {"BareCages6", Shape::boxed(2, 3), Variant::kBareCages, 28, 60},
    {"Killer4", Shape::boxed(2, 2), Variant::kKiller, 0, 100},
    {"Killer6", Shape::boxed(2, 3), Variant::kKiller, 12, 60},
    {"Killer9", Shape::boxed(3, 3), Variant::kKiller, 35, 40},
    {"Killer20", Shape::boxed(4, 5), Variant::kKiller, 60, 16},
    {"KillerLatin5", Shape::latin(5), Variant::kKiller, 0, 60},
    {"Sandwich4", Shape::boxed(2, 2), Variant::kSandwich, 0, 100},
    {"Sandwich6", Shape::boxed(2, 3), Variant::kSandwich, 5, 60},
    {"Sandwich9", Shape::boxed(3, 3), Variant::kSandwich, 30, 30},
    {"Sandwich20", Shape::boxed(4, 5), Variant::kSandwich, 60, 16},
};

INSTANTIATE_TEST_SUITE_P(Engines, Agreement, testing::ValuesIn(kFamilies),
                         testing::PrintToStringParamName());

// With no patience, restarts, matching and CaDiCaL all come into play on puzzles that are small
// enough to check.
TEST(Impatient, CountsEachSolutionOnceAndFindsTheSmallest) {
  const Family families[] = {{"", Shape::boxed(3, 3), Variant::kPlain, 18, 40},
                             {"", Shape::boxed(3, 3), Variant::kBareCages, 15, 30},
                             {"", Shape::boxed(4, 4), Variant::kPencilmarks, 20, 10},
                             {"", Shape::latin(20), Variant::kPlain, 45, 6},
                             {"", Shape::boxed(2, 4), Variant::kKiller, 0, 30}};
  const auto patient = make_propagate_engine({.first = 1'000'000});
  const auto impatient = make_propagate_engine({.first = 1, .before_sat = 0});
  for (const Family& family : families) {
    for (int index = 0; index < family.puzzles; ++index) {
      Random random(2, index);
      const Puzzle puzzle = random_puzzle(family, random);
      const Puzzle* const puzzles[] = {&puzzle};
      const auto answer_of = [&](Engine& engine) {
        std::set<Cells> seen;
        Outcome outcome{};
        engine.enumerate(puzzles, {.limit = 100}, {&outcome, 1}, [&](std::size_t, auto solution) {
          seen.emplace(solution.begin(), solution.end());
        });
        EXPECT_EQ(seen.size(), outcome.count);
        Cells smallest;
        engine.solve(puzzles, {2, Wanted::kSmallestSolution}, {&outcome, 1}, {&smallest, 1});
        EXPECT_TRUE(seen.empty() || solves(puzzle, smallest));
        return std::pair(seen.size(), smallest);
      };
      EXPECT_EQ(answer_of(*impatient), answer_of(*patient)) << index;
    }
  }
}

}  // namespace
}  // namespace bitdoku::test
