#include <gtest/gtest.h>

#include <set>

#include "core/error.hpp"
#include "generate/full_grid.hpp"
#include "generate/generator.hpp"
#include "generate/minimize.hpp"
#include "support/puzzles.hpp"

namespace bitdoku {
namespace {

using namespace engine;

std::vector<std::uint64_t> counts_of(const std::vector<Grid>& puzzles) {
  static Solver solver({});
  std::vector<Outcome> outcomes(puzzles.size());
  solver.solve(puzzles, {.wanted = Wanted::kCountOnly}, outcomes, {});
  std::vector<std::uint64_t> counts;
  counts.reserve(outcomes.size());
  for (const Outcome& outcome : outcomes) counts.push_back(outcome.count);
  return counts;
}

// By the definition: one solution, and several without any one orbit of givens.
void expect_unique_and_minimal(const Grid& puzzle, Symmetry symmetry = Symmetry::kNone) {
  std::vector<Grid> puzzles = {puzzle};
  for (const Orbit& orbit : orbits_of(symmetry)) {
    if (puzzle[orbit.front()] == 0) continue;
    puzzles.push_back(puzzle);
    for (const int cell : orbit) puzzles.back()[cell] = 0;
  }
  std::vector<std::uint64_t> expected(puzzles.size(), 2);
  expected.front() = 1;
  EXPECT_EQ(counts_of(puzzles), expected) << to_string(puzzle);
}

std::vector<Grid> puzzles_of(const std::vector<NewPuzzle>& made) {
  std::vector<Grid> puzzles;
  puzzles.reserve(made.size());
  for (const NewPuzzle& each : made) puzzles.push_back(each.puzzle);
  return puzzles;
}

std::string refusal_of(const PuzzleRequest& request, std::uint64_t count = 1) {
  try {
    generate(request, count);
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

TEST(FullGrid, IsValidAndFavoursNoDigitInAnyCell) {
  Random random(1);
  std::array<std::array<int, kSide>, kCells> tally{};
  for (int draw = 0; draw < 9000; ++draw) {
    const Grid grid = draw_full_grid(random);
    ASSERT_TRUE(test::solves({}, grid)) << to_string(grid);
    for (int cell = 0; cell < kCells; ++cell) ++tally[cell][grid[cell] - 1];
  }
  for (const auto& cell : tally) {
    for (const int count : cell) EXPECT_NEAR(count, 1000, 150);  // five standard deviations
  }
}

TEST(Generate, MakesDistinctUniqueMinimalPuzzles) {
  const std::vector<NewPuzzle> made = generate({.seed = 1}, 200);
  for (const NewPuzzle& each : made) {
    EXPECT_TRUE(test::solves(each.puzzle, each.solution));
    expect_unique_and_minimal(each.puzzle);
  }
  const std::vector<Grid> puzzles = puzzles_of(made);
  EXPECT_EQ(std::set(puzzles.begin(), puzzles.end()).size(), 200U);
  EXPECT_NE(generate({.seed = 2}, 1)[0].puzzle, puzzles[0]);
}

TEST(Generate, IsTheSameUnderEveryEngineAndInstructionSet) {
  const PuzzleRequest request{.seed = 7};
  const std::vector<Grid> expected = puzzles_of(generate(request, 300));
  for (const Isa isa : supported_isas()) {
    EXPECT_EQ(puzzles_of(generate(request, 300, {.isa = isa})), expected) << name_of(isa);
  }
  EXPECT_EQ(puzzles_of(generate(request, 3, {.engine = EngineKind::kBacktrack})),
            std::vector(expected.begin(), expected.begin() + 3));
}

TEST(Generate, IsTheSameHoweverTheAttemptsAreGrouped) {
  const PuzzleRequest request{.seed = 8, .clues = {24, 25}, .rating = {1, 3}};
  Generator generator(request, {});
  std::vector<Grid> pieced;
  for (std::size_t first = 0, count = 1; first < 200; first += count++) {
    for (const NewPuzzle& made : generator.attempt(first, count)) pieced.push_back(made.puzzle);
  }
  ASSERT_GT(pieced.size(), 30U);
  EXPECT_EQ(puzzles_of(generate(request, pieced.size())), pieced);
}

TEST(Generate, KeepsEachSymmetry) {
  for (std::size_t index = 1; index < kSymmetryNames.size(); ++index) {
    const auto symmetry = static_cast<Symmetry>(index);
    for (const NewPuzzle& made : generate({.seed = 3, .symmetry = symmetry}, 30)) {
      EXPECT_EQ(symmetry_of(made.puzzle), symmetry);
      expect_unique_and_minimal(made.puzzle, symmetry);
    }
  }
}

TEST(Generate, CoversARangeOfCluesAndNoMore) {
  for (const Symmetry symmetry : {Symmetry::kNone, Symmetry::kRotate180}) {
    for (const Range clues : {Range{24, 26}, {30, 33}, {45, 45}, {79, 81}}) {
      const auto puzzles = puzzles_of(generate({.symmetry = symmetry, .clues = clues}, 60));
      EXPECT_EQ(counts_of(puzzles), std::vector<std::uint64_t>(60, 1));
      std::set<int> seen;
      for (const Grid& puzzle : puzzles) seen.insert(count_clues(puzzle));
      EXPECT_EQ(*seen.begin(), clues.min);
      EXPECT_EQ(*seen.rbegin(), clues.max);
    }
  }
}

TEST(Generate, LowRangesOfCluesStayMinimal) {
  for (const NewPuzzle& made : generate({.clues = {26, 30}}, 20)) {
    EXPECT_GE(count_clues(made.puzzle), 26);
    expect_unique_and_minimal(made.puzzle);
  }
}

TEST(Generate, KeepsOnlyTheRatingAskedFor) {
  for (const NewPuzzle& made : generate({.rating = {12, 12}}, 10)) {
    EXPECT_EQ(rate(made.puzzle, made.solution).technique, Technique::kYWing);
  }
}

TEST(Generate, RefusesWhatCannotBeMet) {
  EXPECT_EQ(refusal_of({.clues = {10, 16}}), "no puzzle with under 17 clues has a unique solution");
  EXPECT_EQ(refusal_of({.clues = {30, 25}}), "the range of clues runs backwards, from 30 to 25");
  EXPECT_EQ(refusal_of({.clues = {30, 82}}), "clues run from 0 to 81");
  EXPECT_EQ(refusal_of({.rating = {17, 17}}), "ratings run from 0 to 16");
  EXPECT_EQ(refusal_of({.rating = {0, 0}}), "only a full grid has rating 0");
  EXPECT_EQ(refusal_of({.symmetry = Symmetry::kRotate90, .clues = {30, 31}}),
            "no pattern with rotate90 symmetry has from 30 to 31 clues");
  EXPECT_TRUE(refusal_of({.clues = {17, 17}, .patience = 500}, 3)
                  .starts_with("gave up after 0 of 3 puzzles: 500 attempts in a row"));
}

TEST(Quota, GivesUpAtTheSameAttemptInAnyGrouping) {
  const std::vector<NewPuzzle> made = {
      {.attempt = 4}, {.attempt = 9}, {.attempt = 15}, {.attempt = 16}};
  Quota at_once(10, 5);
  EXPECT_EQ(at_once.take(made, 17), 2U);
  EXPECT_TRUE(at_once.is_given_up());

  Quota in_parts(10, 5);
  EXPECT_EQ(in_parts.take(std::span(made).first(2), 14), 2U);
  EXPECT_FALSE(in_parts.is_given_up());
  EXPECT_EQ(in_parts.take({}, 1), 0U);
  EXPECT_TRUE(in_parts.is_given_up());
  EXPECT_EQ(in_parts.take(std::span(made).last(2), 2), 0U);
  EXPECT_EQ(in_parts.attempts_to_start(17), 0U);
}

TEST(Minimize, LeavesAMinimalSubsetAndSkipsTheRest) {
  const std::vector<NewPuzzle> made = generate({.clues = {35, 81}}, 50);
  std::vector<Grid> puzzles = puzzles_of(made);
  std::vector<Grid> solutions;
  solutions.reserve(made.size());
  for (const NewPuzzle& each : made) solutions.push_back(each.solution);
  std::vector<Status> statuses(made.size(), Status::kUnique);
  puzzles[0] = grid_from_string(test::kMultiplePuzzle);
  statuses[0] = Status::kMultiple;

  RivalSearch search({});
  minimize(puzzles, solutions, statuses, 1, 0, search);
  EXPECT_EQ(to_string(puzzles[0]), test::kMultiplePuzzle);
  for (std::size_t index = 1; index < made.size(); ++index) {
    expect_unique_and_minimal(puzzles[index]);
    for (int cell = 0; cell < kCells; ++cell) {
      EXPECT_TRUE(puzzles[index][cell] == 0 || puzzles[index][cell] == made[index].puzzle[cell]);
    }
  }
}

}  // namespace
}  // namespace bitdoku
