#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "census/colorings.hpp"
#include "census/grids.hpp"
#include "census/puzzles.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "solvers/layout.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;

const Shape kFourByFour = Shape::boxed(2, 2);

std::string decimal(BigCount count) { return fmt::format("{}", count); }

Cells cells_of(std::string_view text) {
  Cells cells;
  for (const char symbol : text) cells.push_back(symbol == '.' ? 0 : symbol - '0');
  return cells;
}

TEST(Census, CountsGrids) {
  EXPECT_EQ(decimal(count_grids(kFourByFour)), "288");
  EXPECT_EQ(decimal(count_grids(Shape::boxed(2, 3))), "28200960");
  EXPECT_EQ(decimal(count_grids(Shape::boxed(3, 2))), "28200960");
}

TEST(Census, CountsLatinSquares) {
  int order = 0;
  for (const char* expected : {"1", "2", "12", "576", "161280", "812851200"}) {
    EXPECT_EQ(decimal(count_grids(Shape::latin(++order))), expected);
  }
}

TEST(Census, CountsEssentiallyDifferentGrids) {
  EXPECT_EQ(decimal(count_distinct_grids(kFourByFour)), "2");
  EXPECT_EQ(decimal(count_distinct_grids(Shape::boxed(2, 3))), "49");
  EXPECT_EQ(decimal(count_distinct_grids(Shape::boxed(3, 2))), "49");
}

TEST(Census, CountsGridsAtNineByNine) {
#ifndef NDEBUG
  GTEST_SKIP() << "takes too long without optimisation";
#endif
  EXPECT_EQ(decimal(count_grids(Shape{})), "6670903752021072936960");
  EXPECT_EQ(decimal(count_distinct_grids(Shape{})), "5472730538");
}

TEST(Census, RefusesWhatIsOutOfReach) {
  EXPECT_THROW(count_grids(Shape::latin(9)), Error);
  EXPECT_THROW(count_grids(Shape::boxed(3, 4)), Error);
  EXPECT_THROW(count_distinct_grids(Shape::boxed(4, 4)), Error);
  EXPECT_THROW(count_distinct_grids(Shape::latin(4)), Error);
  EXPECT_THROW(count_puzzles_of_all_grids(Shape::boxed(2, 3)), Error);
  EXPECT_THROW(chromatic_polynomial({}, Cells(kCells)), Error);
}

TEST(Puzzles, AreCountedExactlyAtFourByFour) {
  const std::vector<PuzzleCount> counts = count_puzzles(kFourByFour, cells_of("1234341221434321"));
  EXPECT_EQ(counts[3], (PuzzleCount{0, 0}));
  EXPECT_EQ(counts[4], (PuzzleCount{12, 12}));
  EXPECT_EQ(counts[5].puzzles, 400U);
  EXPECT_EQ(counts[16], (PuzzleCount{1, 0}));
  EXPECT_EQ(total_of(count_puzzles_of_all_grids(kFourByFour)), (PuzzleCount{13'579'680, 85'632}));
}

TEST(Puzzles, NeedASolution) {
  EXPECT_THROW(count_puzzles(kFourByFour, cells_of("123434122143432.")), Error);
  EXPECT_THROW(estimate_puzzles(kFourByFour, cells_of("1234341221434312"), 10, 1), Error);
}

TEST(Puzzles, EstimatesMostlyCoverTheExactCounts) {
  const Cells grid = cells_of("1234341221434321");
  const std::vector<PuzzleCount> exact = count_puzzles(kFourByFour, grid);
  const auto covers = [](const Estimate& estimate, std::uint64_t count) {
    return estimate.low <= static_cast<double>(count) &&
           static_cast<double>(count) <= estimate.high;
  };
  int totals_covered = 0;
  int sevens_covered = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const PuzzleEstimates estimates = estimate_puzzles(kFourByFour, grid, 200, seed);
    totals_covered += covers(estimates.total, total_of(exact).puzzles);
    sevens_covered += covers(estimates.by_givens[7], exact[7].puzzles);
    EXPECT_LT(estimates.total.high, 1.3 * estimates.total.low);
    EXPECT_EQ(estimates.by_givens[3].value, 0);
    EXPECT_EQ(estimates.by_givens[15].value, 16);
  }
  EXPECT_GE(totals_covered, 35);
  EXPECT_GE(sevens_covered, 35);
}

TEST(Puzzles, EstimatesRepeatWithTheSeed) {
  const auto total = [](std::uint64_t seed) {
    return estimate_puzzles({}, cells_of(kUniqueSolution), 100, seed).total.value;
  };
  EXPECT_EQ(total(1), total(1));
  EXPECT_NE(total(1), total(2));
}

std::uint64_t color_by_hand(const Layout& layout, Cells& cells, int colors) {
  const auto blank = std::ranges::find(cells, 0);
  if (blank == cells.end()) return 1;
  std::uint64_t ways = 0;
  for (int color = 1; color <= colors; ++color) {
    const auto has_color = [&](int peer) { return cells[peer] == color; };
    if (std::ranges::any_of(layout.peers_of[blank - cells.begin()], has_color)) continue;
    *blank = static_cast<std::uint8_t>(color);
    ways += color_by_hand(layout, cells, colors);
    *blank = 0;
  }
  return ways;
}

TEST(Colorings, AgreeWithEnumeration) {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    const Shape shape = round % 2 == 0 ? kFourByFour : Shape{};
    Cells cells = cells_of(round % 2 == 0 ? "1234341221434321" : kUniqueSolution);
    for (int blank = 0; blank < 7; ++blank) cells[random.below(16)] = 0;
    const ChromaticPolynomial polynomial = chromatic_polynomial(shape, cells);
    for (int colors = shape.side; colors < shape.side + 4; ++colors) {
      EXPECT_EQ(polynomial.completions(colors),
                std::to_string(color_by_hand(Layout(Rules{shape}), cells, colors)));
    }
  }
}

TEST(Colorings, OfTheEmptyGrid) {
  const ChromaticPolynomial polynomial = chromatic_polynomial(kFourByFour, Cells(16));
  EXPECT_TRUE(polynomial.to_string().starts_with("q^16 - 56q^15 + "));  // the graph has 56 edges
  EXPECT_EQ(polynomial.completions(3), "0");
  EXPECT_EQ(polynomial.completions(4), "288");
  EXPECT_TRUE(polynomial.completions(1'000'000'000).starts_with("999999944"));
  EXPECT_EQ(polynomial.completions(1'000'000'000).size(), 144U);
}

TEST(Colorings, OfFullAndClashingGrids) {
  EXPECT_EQ(chromatic_polynomial(kFourByFour, cells_of("1234341221434321")).to_string(), "1");
  EXPECT_EQ(chromatic_polynomial(kFourByFour, cells_of("1234341221434321")).completions(3), "0");
  EXPECT_EQ(chromatic_polynomial(kFourByFour, cells_of("123434122143432.")).to_string(), "q - 3");
  EXPECT_THROW(chromatic_polynomial(kFourByFour, cells_of("11..............")), Error);
}

}  // namespace
}  // namespace bitdoku::test
