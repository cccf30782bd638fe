// Puzzles of other sizes and variants, judged by the textbook solver where it is quick enough.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "canonical/any_size.hpp"
#include "core/error.hpp"
#include "generate/variant_generator.hpp"
#include "rules/catalog.hpp"
#include "solvers/conflict.hpp"

namespace bitdoku::engine {
namespace {

std::vector<NewVariant> make(const VariantRequest& request, std::size_t count,
                             const SolverChoice& choice = {}) {
  return VariantGenerator(request, choice).make(0, count);
}

std::uint64_t count_solutions(const Puzzle& puzzle) {
  const Puzzle* const puzzles[] = {&puzzle};
  Outcome outcome{};
  Solver({puzzle.rules.shape.side <= 6 ? EngineKind::kBacktrack : EngineKind::kPropagate})
      .solve(puzzles, {2, Wanted::kCountOnly}, {&outcome, 1}, {});
  return outcome.count;
}

int count_givens(const Puzzle& puzzle) {
  return static_cast<int>(puzzle.givens.size() - std::ranges::count(puzzle.givens, 0));
}

std::vector<int> redundant_givens(Puzzle puzzle) {
  std::vector<int> cells;
  for (int cell = 0; cell < puzzle.rules.shape.cells(); ++cell) {
    const std::uint8_t given = std::exchange(puzzle.givens[cell], 0);
    if (given != 0 && count_solutions(puzzle) == 1) cells.push_back(cell);
    puzzle.givens[cell] = given;
  }
  return cells;
}

bool is_connected(const std::vector<int>& cells, int side) {
  std::set<int> reached = {cells.front()};
  for (std::size_t round = 0; round < cells.size(); ++round) {
    for (const int cell : cells) {
      const auto touches = [&](int other) {
        return std::abs(other / side - cell / side) + std::abs(other % side - cell % side) == 1;
      };
      if (std::ranges::any_of(reached, touches)) reached.insert(cell);
    }
  }
  return reached.size() == cells.size();
}

void expect_sound(const NewVariant& made) {
  const Puzzle& puzzle = made.puzzle;
  EXPECT_EQ(std::ranges::count(made.solution, 0), 0);
  EXPECT_FALSE(find_breach(puzzle.rules, made.solution, {}));
  for (std::size_t cell = 0; cell < made.solution.size(); ++cell) {
    EXPECT_TRUE(puzzle.givens[cell] == 0 || puzzle.givens[cell] == made.solution[cell]);
  }
  for (const Clue& clue : puzzle.rules.clues) {
    EXPECT_TRUE(is_connected(clue.cells, puzzle.rules.shape.side));
  }
  EXPECT_TRUE(puzzle.pencilmarks.empty());
  EXPECT_EQ(count_solutions(puzzle), 1U);
}

class EachVariant : public testing::TestWithParam<int> {
 protected:
  static VariantRequest request_for(const Shape& shape) {
    return {shape, static_cast<Variant>(GetParam()), /*seed=*/7};
  }
};

TEST_P(EachVariant, PuzzlesAreUniqueAndMinimal) {
  for (const Shape& shape : {Shape::boxed(2, 2), Shape::boxed(3, 2), Shape::boxed(3, 3)}) {
    const std::vector<NewVariant> puzzles = make(request_for(shape), shape.side == 9 ? 3 : 8);
    for (const NewVariant& made : puzzles) {
      expect_sound(made);
      if (shape.side < 9) {
        EXPECT_EQ(redundant_givens(made.puzzle), std::vector<int>{});
      }
    }
  }
}

TEST_P(EachVariant, LargePuzzlesAreUnique) {
  for (const Shape& shape : {Shape::boxed(3, 4), Shape::boxed(4, 4)}) {
    const std::vector<NewVariant> puzzles = make(request_for(shape), 1);
    ASSERT_EQ(puzzles.size(), 1U);
    expect_sound(puzzles.front());
  }
}

TEST_P(EachVariant, APuzzleDependsOnlyOnItsSeedAndNumber) {
  VariantRequest request = request_for(Shape::boxed(2, 3));
  const std::vector<NewVariant> together = make(request, 12);
  VariantGenerator alone(request, {EngineKind::kPropagate});
  for (std::size_t number = 0; number < 12; ++number) {
    const Puzzle again = alone.make(number, 1).at(0).puzzle;
    EXPECT_EQ(again.givens, together.at(number).puzzle.givens);
    EXPECT_TRUE(again.rules == together.at(number).puzzle.rules);
  }
  ++request.seed;
  EXPECT_NE(make(request, 12).at(0).solution, together.at(0).solution);
}

INSTANTIATE_TEST_SUITE_P(Variants, EachVariant, testing::Range<int>(0, kVariantNames.size()),
                         [](const auto& test) { return std::string(kVariantNames[test.param]); });

TEST(Variants, AKillerIsCagedAllOverAndHasNoGivens) {
  for (const NewVariant& made : make({Shape{}, Variant::kKiller}, 8)) {
    std::vector<int> caged;
    for (const Clue& cage : clues_of(kCage, made.puzzle.rules)) {
      caged.insert(caged.end(), cage.cells.begin(), cage.cells.end());
    }
    EXPECT_EQ(caged.size(), 81U);
    EXPECT_EQ(std::set(caged.begin(), caged.end()).size(), 81U);
    EXPECT_EQ(count_givens(made.puzzle), 0);
  }
}

TEST(Variants, JigsawsHaveLayoutsOfTheirOwn) {
  std::set<std::vector<int>> first_regions;
  for (const NewVariant& made : make({Shape{}, Variant::kJigsaw}, 20)) {
    EXPECT_EQ(made.puzzle.rules.shape, Shape::latin(9));
    first_regions.insert(made.puzzle.rules.clues.at(0).cells);
  }
  EXPECT_GE(first_regions.size(), 15U);
}

TEST(Variants, SolutionGridsAreVaried) {
  Random random(1);
  std::set<Cells> grids, classes;
  const GridDrawer four({Shape::boxed(2, 2)}), six({Shape::boxed(2, 3)});
  for (int drawn = 0; drawn < 10'000; ++drawn) {
    grids.insert(four.draw(random));
    Cells representative(36);
    write_representative(Shape::boxed(2, 3), six.draw(random), representative);
    classes.insert(representative);
  }
  EXPECT_EQ(grids.size(), 288U);
  EXPECT_EQ(classes.size(), 49U);
}

TEST(Variants, CluesAndSymmetryAreMet) {
  const VariantRequest request = {
      .shape = Shape::boxed(3, 4), .symmetry = Symmetry::kRotate180, .clues = Range{60, 70}};
  std::set<int> counts;
  for (const NewVariant& made : make(request, 60)) {
    expect_sound(made);
    EXPECT_EQ(symmetry_of(made.puzzle.givens, 12), Symmetry::kRotate180);
    counts.insert(count_givens(made.puzzle));
  }
  EXPECT_EQ(counts, (std::set{60, 62, 64, 66, 68, 70}));
}

TEST(Variants, WhatIsPlainlyImpossibleIsRefused) {
  const Shape six = Shape::boxed(2, 3);
  for (const VariantRequest& request : std::vector<VariantRequest>{
           {Shape::boxed(3, 6)},
           {Shape::boxed(1, 5)},
           {.shape = six, .clues = Range{2, 4}},
           {.shape = six, .clues = Range{20, 10}},
           {.shape = six, .clues = Range{30, 37}},
           {.shape = six, .symmetry = Symmetry::kRotate90, .clues = Range{13, 15}}}) {
    EXPECT_THROW(request.check(), Error);
  }
}

TEST(Variants, ARareRequestIsMetOrGivenUp) {
  VariantRequest request = {.shape = Shape::boxed(2, 3), .clues = Range{8, 8}};
  for (const NewVariant& made : make(request, 3)) EXPECT_EQ(count_givens(made.puzzle), 8);
  request.clues = {6, 6};
  request.patience = 200;
  EXPECT_THROW(make(request, 50), Error);
}

TEST(Reduction, FindsTheGivensThatCanGo) {
  Solver solver({});
  for (const Variant variant : {Variant::kClassic, Variant::kJigsaw, Variant::kSandwich}) {
    const VariantRequest request = {Shape::boxed(2, 3), variant, 1, {}, Range{9, 14}};
    for (const NewVariant& made : make(request, 10)) {
      const std::vector<int> expected = redundant_givens(made.puzzle);
      std::vector<Reduction> reductions = {
          {made.puzzle, made.solution, {Reduction::Aim::kFindAll}},
          {made.puzzle, made.solution, {Reduction::Aim::kFindAny}}};
      Reduction::finish(reductions, solver);
      EXPECT_EQ(reductions[0].redundant(), expected);
      EXPECT_EQ(reductions[0].puzzle().givens, made.puzzle.givens);
      EXPECT_EQ(reductions[1].redundant().size(), expected.empty() ? 0U : 1U);
      EXPECT_TRUE(std::ranges::includes(expected, reductions[1].redundant()));
    }
  }
}

}  // namespace
}  // namespace bitdoku::engine
