#include "rating/rater.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "core/interruption.hpp"
#include "rated_puzzles.hpp"
#include "rating/deadline.hpp"
#include "solvers/solution_counter.hpp"
#include "support/files.hpp"

namespace bitdoku {
namespace {

using namespace engine;
using namespace test;

std::optional<ErRating> rating_of(std::string_view text, const RatingLimits& limits = {}) {
  static Rater rater;
  const Grid puzzle = grid_from_string(text);
  return rater.rate(puzzle, solution_of(puzzle), limits);
}

TEST(Scale, AddsATenthForEachLengthPassed) {
  const std::vector<std::pair<int, int>> ratings = {{4, 70},  {6, 70},  {7, 71},   {8, 71},
                                                    {10, 72}, {11, 73}, {14, 73},  {15, 74},
                                                    {98, 79}, {99, 80}, {1027, 87}};
  for (const auto& [nodes, rating] : ratings) {
    EXPECT_EQ(chain_rating(Method::kChain, nodes), rating) << nodes;
  }
}

TEST(Scale, GradesChangeAtTheirBounds) {
  const std::vector<std::pair<int, std::string_view>> grades = {
      {0, "easy"},  {14, "easy"},       {15, "medium"},     {24, "medium"},  {25, "hard"},
      {49, "hard"}, {50, "diabolical"}, {89, "diabolical"}, {90, "extreme"}, {119, "extreme"}};
  for (const auto& [er, name] : grades) EXPECT_EQ(name_of(grade_of(er)), name) << er;
}

TEST(Scale, ReadsRatingsAsPeopleAndProgramsWriteThem) {
  for (const char* text : {"7.2", "7,2", "7.20", "07.2", "7.199999809265137"}) {
    EXPECT_EQ(rating_from_text(text), 72) << text;
  }
  EXPECT_EQ(rating_from_text("11"), 110);
  for (const char* text : {"", "-1", "7.25", "7.2x", "nan", "inf", "1e1", "126732"}) {
    EXPECT_EQ(rating_from_text(text), std::nullopt) << text;
  }
  EXPECT_EQ(rating_text(110), "11.0");
}

TEST(Rater, AgreesWithSerateUpTheScale) {
  for (const auto& [puzzle, er] : kRatedBySerate) {
    EXPECT_EQ(rating_of(puzzle), (ErRating{er, 12, 12})) << puzzle;
  }
}

TEST(Rater, RatesNestedChainsAsPublished) {
  EXPECT_NEAR(rating_of(kEscargot.puzzle).value().er, kEscargot.er, 1);
  EXPECT_EQ(rating_of(kGoldenNugget.puzzle), (ErRating{kGoldenNugget.er, 119, 113}));
}

TEST(Rater, RatesAFullGridZeroAndOneBlankOne) {
  Grid grid = solution_of(grid_from_string(kEscargot.puzzle));
  EXPECT_EQ(rating_of(to_string(grid)), ErRating{});
  grid[40] = 0;
  EXPECT_EQ(rating_of(to_string(grid)), (ErRating{10, 10, 10}));
}

TEST(Rater, StopsOnlyAboveTheCeiling) {
  for (const auto& [puzzle, er] : kRatedBySerate) {
    EXPECT_EQ(rating_of(puzzle, {.ceiling = er}), rating_of(puzzle)) << puzzle;
    EXPECT_EQ(rating_of(puzzle, {.ceiling = er - 1}), std::nullopt) << puzzle;
  }
}

TEST(Rater, GivesTheWholeRatingOrNoneUnderATimeout) {
  EXPECT_EQ(rating_of(kEscargot.puzzle, {.timeout_seconds = 1e-9}), std::nullopt);
  const std::optional<ErRating> whole = rating_of(kEscargot.puzzle);
  for (const double seconds : {1e-4, 1e-3, 5e-3, 1e300}) {
    const auto rating = rating_of(kEscargot.puzzle, {.timeout_seconds = seconds});
    EXPECT_TRUE(rating ? rating == whole : seconds < 1) << seconds;
  }
}

TEST(Timeout, IsNotUsedUpWhileTheThreadStandsStill) {
  const Deadline deadline(0.1);
  Budget budget(0.1);
  std::this_thread::sleep_for(std::chrono::milliseconds(150));
  EXPECT_FALSE(deadline.has_passed());
  EXPECT_TRUE(budget.check_clock());
}

TEST(Rater, StopsWhenInterrupted) {
  Interruption run;
  const Grid puzzle = grid_from_string(kEscargot.puzzle);
  const Grid solution = solution_of(puzzle);
  run.request();
  const Interruption::Scope scope(&run);
  EXPECT_THROW(Rater().rate(puzzle, solution), Error);
}

TEST(Rater, AgreesWithSerateOnPublicPuzzles) {
  const auto path = reference_file("ratings/serate.tsv");
  if (!path) GTEST_SKIP();
  const std::vector<std::string> lines = split(read_file(*path));
  std::size_t equal = 0;
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::vector<std::string> fields = split(line, '\t');
    equal += rating_of(fields[0]) == ErRating{rating_from_text(fields[1]).value(),
                                              rating_from_text(fields[2]).value(),
                                              rating_from_text(fields[3]).value()};
  }
  EXPECT_GE(equal, lines.size() * 995 / 1000);
}

}  // namespace
}  // namespace bitdoku
