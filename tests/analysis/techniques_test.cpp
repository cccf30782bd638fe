#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/explanation.hpp"
#include "analysis/plain_techniques.hpp"
#include "analysis/trial_lanes.hpp"
#include "canonical/isomorphism.hpp"
#include "generate/generator.hpp"
#include "support/puzzles.hpp"

namespace bitdoku {
namespace {

using namespace engine;

struct Sample {
  std::string_view technique;
  std::string_view puzzle;
  std::string_view words;  // of its first step of that technique
};

// For levels 1 to 15. Each is the first of its rating from `generate --seed 1`, but for the last,
// which was bred from such puzzles by changing a few givens at a time.
constexpr std::array<Sample, 15> kSamples = {{
    {"naked-single",
     "..8...9.....438...3..79...6.8.......5..9.2...27.61.....453...2.......4...9...578.",
     "Naked single: r3c6 can only be 1."},
    {"hidden-single",
     "..61.....2.9..3.....1..549....4..3.1....9.8..4....2...6.8.....49..8...........5.3",
     "Hidden single: in box 9, 9 fits only in r7c7."},
    {"locked-candidates",
     "..95....614....97.7......8.9...1.....3...7.6.4.23....7.....8.5..9.2........9..1..",
     "Locked candidates: in box 9, 8 fits only in r8c9 and r9c9, which lie in column 9. Remove 8 "
     "from r4c9."},
    {"naked-pair",
     ".5.7...62.1.........2..1..85.73........1...5.1..8..9...3.6...7.2...3...9.4....6.5",
     "Naked pair: in column 7, r4c7 and r8c7 can hold only 4 and 8. Remove 4 from r2c7, r3c7 and "
     "r5c7; 8 from r5c7."},
    {"hidden-pair",
     "2....17.3..93..24...8.......2..96..1.......3.9.18........7..3...671...255......7.",
     "Hidden pair: in row 3, 1 and 5 fit only in r3c7 and r3c8. Remove 6 from r3c7 and r3c8; 9 "
     "from r3c7 and r3c8."},
    {"naked-triple",
     "....95...6..4.......8....2.13..5.......918..2...2.....2......9435...4....8....37.",
     "Naked triple: in row 7, r7c2, r7c3 and r7c6 can hold only 1, 6 and 7. Remove 1 from r7c4 and "
     "r7c7; 6 from r7c4, r7c5 and r7c7."},
    {"hidden-triple",
     ".......7.3...7.869......3.1...265.....8.....7..34....27...2..9.6.1.3.....2.9.....",
     "Hidden triple: in column 6, 2, 3 and 9 fit only in r1c6, r3c6 and r5c6. Remove 1 from r1c6 "
     "and r5c6; 4 from r1c6 and r3c6; 6 from r1c6 and r3c6; 8 from r1c6 and r3c6."},
    {"naked-quad",
     "....289.....7.3..2......4.12.7.............5886...2.4.49..71...1...9.8..6..3...1.",
     "Naked quad: in column 3, r3c3, r7c3, r8c3 and r9c3 can hold only 2, 3, 5 and 8. Remove 3 "
     "from r1c3, r5c3 and r6c3; 5 from r6c3; 8 from r2c3."},
    {"hidden-quad",
     ".1..49.........1..246...9...6...3...3.7..8....921.....5..7...9.9..3..2.6..1.2.7..",
     "Hidden quad: in box 6, 1, 2, 7 and 9 fit only in r4c8, r4c9, r5c8 and r5c9. Remove 4 from "
     "r4c8, r4c9, r5c8 and r5c9; 6 from r5c8."},
    {"x-wing", "18..2.9...2.4...3......5...4.6...8..7..8...6....1.7..925..9..7.6..3.......1.7....",
     "X-Wing: in row 4 and row 9, 5 fits only in r4c4, r4c8, r9c4 and r9c8, which lie in column 4 "
     "and column 8. Remove 5 from r1c8, r6c8 and r8c8."},
    {"swordfish",
     ".......149.2..4....3.9...8.....7...1...5.2....463...9..6....7..7....6.4...5.....2",
     "Swordfish: in row 3, row 6 and row 7, 1 fits only in r3c3, r3c5, r6c5, r6c6, r7c3 and r7c6, "
     "which lie in column 3, column 5 and column 6. Remove 1 from r2c5, r8c3 and r9c6."},
    {"y-wing", "...3...461.4.9..3..6...1..29........52........3.....65.4.7..6.......58.42...8...7",
     "Y-Wing: r6c5 is 1 or 2, so one of r5c4 and r6c7 is 9. Remove 9 from r5c7, r5c9 and r6c6."},
    {"xyz-wing",
     "..........4..2.871..3.8.9..4...9.1....2..7..5........6..4.632.79......1.3..8...6.",
     "XYZ-Wing: r6c3 is 1, 5 or 9, so it or one of r2c3 and r6c1 is 5. Remove 5 from r4c3."},
    {"trial", ".....7.2..1.36...9.87......5...4.87.1..........8..654.3...9.........236.4.5.3....",
     "Trial: if r1c4 is 1, then r1c5=8, r1c9=6, r1c7=4, r2c6=5, r2c8=8, r3c5=2, r3c4=4, r3c7=1, "
     "r4c4=2, r4c2=6, r4c9=1, r5c3=2, r5c6=8, r5c9=3, r3c9=5, r3c8=3, r5c8=9, and r9c8 has no "
     "candidate. Remove 1 from r1c4."},
    {"trial", "...4......8..362...62..841...4......6....58....872.....7.......5..6...87..6...5..",
     "Trial of depth 2: if r2c4 is 1, then trials of depth 1 end in a contradiction. Remove 1 from "
     "r2c4."},
}};

NewPuzzle solved(std::string_view text) {
  NewPuzzle made{.puzzle = grid_from_string(text)};
  Outcome outcome{};
  Solver({}).solve({&made.puzzle, 1}, {}, {&outcome, 1}, {&made.solution, 1});
  EXPECT_EQ(outcome.count, 1U);
  return made;
}

std::vector<NewPuzzle> samples_and_random(std::uint64_t seed, int count) {
  std::vector<NewPuzzle> puzzles = generate({.seed = seed}, count);
  for (const Sample& sample : kSamples) puzzles.push_back(solved(sample.puzzle));
  return puzzles;
}

NewPuzzle shuffled(const NewPuzzle& made, Random& random) {
  const Isomorphism map = Isomorphism::random(random);
  return {.puzzle = map.apply(made.puzzle), .solution = map.apply(made.solution)};
}

class EachLevel : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Rating, EachLevel, testing::Range(1, 16));

TEST_P(EachLevel, HasAPuzzleThatNeedsIt) {
  const int level = GetParam();
  const Sample& sample = kSamples[level - 1];
  const NewPuzzle made = solved(sample.puzzle);
  EXPECT_FALSE(test::plainly_solves(made.puzzle, level - 1));
  EXPECT_TRUE(test::plainly_solves(made.puzzle, level));

  const Explanation explanation = explain(made.puzzle, made.solution);
  const Rating rating = explanation.rating;
  EXPECT_EQ(rating.level(), level);
  EXPECT_EQ(name_of(rating.technique), sample.technique);
  const auto step = std::find_if(
      explanation.steps.begin(), explanation.steps.end(),
      [&](auto& each) { return Rating{each.pattern.technique, each.depth} == rating; });
  ASSERT_NE(step, explanation.steps.end());
  EXPECT_EQ(to_words(*step), sample.words);
}

TEST(Rating, AFullGridNeedsNothing) {
  const Grid full = grid_from_string(test::kUniqueSolution);
  EXPECT_EQ(rate(full, full).level(), 0);
  EXPECT_TRUE(explain(full, full).steps.empty());
}

TEST(Rating, IsTheLeastLevelThatSolves) {
  for (const NewPuzzle& made : generate({.seed = 2, .rating = {3, kHardestLevel}}, 60)) {
    const int level = rate(made.puzzle, made.solution).level();
    EXPECT_TRUE(test::plainly_solves(made.puzzle, level)) << to_string(made.puzzle);
    EXPECT_FALSE(test::plainly_solves(made.puzzle, level - 1)) << to_string(made.puzzle);
  }
}

TEST(Rating, SurvivesShuffling) {
  Random random(3);
  for (const NewPuzzle& made : samples_and_random(3, 1000)) {
    const Rating rating = rate(made.puzzle, made.solution);
    for (int copy = 0; copy < (rating.level() > 2 ? 6 : 1); ++copy) {
      const NewPuzzle image = shuffled(made, random);
      ASSERT_EQ(rate(image.puzzle, image.solution), rating) << to_string(made.puzzle);
    }
  }
}

void expect_sound_steps(const NewPuzzle& made) {
  SCOPED_TRACE(to_string(made.puzzle));
  const Explanation explanation = explain(made.puzzle, made.solution);
  Grid grid = made.puzzle;
  Technique hardest = Technique::kNone;
  for (const Step& step : explanation.steps) {
    ASSERT_FALSE(step.placed.empty() && step.removed.empty());
    for (const auto [cell, digit] : step.removed) ASSERT_NE(digit, made.solution[cell]);
    for (const auto [cell, digit] : step.placed) grid[cell] = digit;
    hardest = std::max(hardest, step.pattern.technique);
  }
  EXPECT_EQ(grid, made.solution);
  EXPECT_EQ(hardest, explanation.rating.technique);
}

TEST(Techniques, NeverRemoveATrueCandidate) {
  for (const NewPuzzle& made : generate({.seed = 4}, 1000)) expect_sound_steps(made);
  Random random(4);
  for (const Sample& sample : kSamples) {
    const NewPuzzle made = solved(sample.puzzle);
    for (int copy = 0; copy < 10; ++copy) expect_sound_steps(shuffled(made, random));
  }
}

TEST(TrialLanes, AgreeWithTrialsOneAtATime) {
  TrialLanes lanes;
  std::vector<NewPuzzle> puzzles = samples_and_random(5, 60);
  puzzles.push_back({.puzzle = {}});  // all 729 marks
  for (const NewPuzzle& made : puzzles) {
    Worksheet sheet(made.puzzle);
    sheet.place_singles();
    std::vector<Candidate> trials;
    std::vector<Candidate> expected;
    for (int mark = 0; mark < kCells * kSide; ++mark) {
      const Candidate trial{mark / kSide, mark % kSide + 1};
      if (!sheet.allows(trial)) continue;
      trials.push_back(trial);
      Worksheet assumed = sheet;
      assumed.place(trial);
      if (!assumed.place_singles()) expected.push_back(trial);
    }
    const auto refuted = lanes.refuted(sheet, trials);
    EXPECT_EQ(std::vector(refuted.begin(), refuted.end()), expected) << to_string(made.puzzle);
  }
}

}  // namespace
}  // namespace bitdoku
