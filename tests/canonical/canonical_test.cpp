#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

#include "canonical/isomorphism.hpp"
#include "canonical/minlex.hpp"
#include "canonical/representative.hpp"
#include "exhaustive_minlex.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace bitdoku {
namespace {

using namespace engine;

template <class Digit>
Grid grid_of(const Digit& digit_at) {
  Grid grid;
  for (int cell = 0; cell < kCells; ++cell) grid[cell] = digit_at(row_of(cell), column_of(cell));
  return grid;
}

// Givens from the lowest `digits` digits, with no regard for the rules.
Grid random_clashing(Random& random, int clues, int digits) {
  Grid grid{};
  for (int clue = 0; clue < clues; ++clue) grid[random.below(kCells)] = 1 + random.below(digits);
  return grid;
}

int most_symmetric(int row, int column) {
  return (row + column / 3) % 3 * 3 + (row / 3 + column) % 3 + 1;
}

std::vector<Grid> symmetric_grids() {
  return {
      grid_of(most_symmetric),
      grid_of([](int r, int c) { return most_symmetric(r, c) % 9; }),
      grid_of([](int r, int c) { return r == c ? r + 1 : 0; }),
      grid_of([](int r, int c) { return r < 3 && c < 3 ? 3 * r + c + 1 : 0; }),
      grid_of([](int r, int c) { return r % 3 == 0 && c % 3 == 0 ? r + c / 3 + 1 : 0; }),
      grid_of([](int r, int c) { return (r + c) % 9 + 1; }),
      grid_of([](int r, int c) { return r == c ? 1 : r / 3 + 2; }),
  };
}

void expect_exhaustive_result(const Grid& grid) {
  const MinimalForm expected = test::exhaustive_minimal_form(grid);
  EXPECT_EQ(to_string(minlex(grid)), to_string(expected.minlex)) << to_string(grid);
  EXPECT_EQ(count_automorphisms(grid), expected.automorphisms) << to_string(grid);
}

TEST(Minlex, AgreesWithExhaustiveSearch) {
  Random random(1);
  for (const int clues : {5, 17, 30, 60, 80, 81}) {
    expect_exhaustive_result(test::random_solvable(random, clues));
  }
  expect_exhaustive_result(random_clashing(random, 20, 2));
  expect_exhaustive_result(random_clashing(random, 300, 4));
  for (const Grid& grid : symmetric_grids()) expect_exhaustive_result(grid);
}

TEST(Minlex, CountsTheAutomorphismsOfDegenerateGrids) {
  EXPECT_EQ(minlex(Grid{}), Grid{});
  EXPECT_EQ(count_automorphisms(Grid{}), 3359232U);
  EXPECT_EQ(to_string(minlex(Grid{7})), std::string(80, '.') + "1");
  EXPECT_EQ(count_automorphisms(Grid{7}), 3359232U / 81);
  EXPECT_EQ(count_automorphisms(grid_of([](int, int) { return 4; })), 3359232U);
  EXPECT_EQ(count_automorphisms(grid_of([](int r, int) { return r + 1; })), 3359232U / 2);
  EXPECT_EQ(count_automorphisms(grid_of(most_symmetric)), 648U);
}

TEST(CanonicalForms, SurviveShufflingAndStayInTheirClass) {
  Random random(2);
  std::vector<Grid> grids = symmetric_grids();
  for (int clues = 0; clues <= kCells; ++clues) {
    for (int i = 0; i < 6; ++i) grids.push_back(test::random_solvable(random, clues));
    grids.push_back(random_clashing(random, 2 * clues, 1 + clues % 9));
  }
  for (const Grid& grid : grids) {
    SCOPED_TRACE(to_string(grid));
    const MinimalForm form = minimal_form(grid);
    const Grid representative = class_representative(grid);
    ASSERT_EQ(minlex(representative), form.minlex);
    for (int copy = 0; copy < 4; ++copy) {
      const Grid isomorph = Isomorphism::random(random).apply(grid);
      const MinimalForm other = minimal_form(isomorph);
      ASSERT_EQ(other.minlex, form.minlex);
      ASSERT_EQ(other.automorphisms, form.automorphisms);
      ASSERT_EQ(class_representative(isomorph), representative);
    }
  }
}

TEST(Isomorphism, CarriesASolutionAlong) {
  Random random(3);
  for (int copy = 0; copy < 100; ++copy) {
    const Isomorphism map = Isomorphism::random(random);
    EXPECT_TRUE(test::solves(map.apply(grid_from_string(test::kUniquePuzzle)),
                             map.apply(grid_from_string(test::kUniqueSolution))));
  }
}

TEST(Isomorphism, ReachesEveryImageOfTwoNeighbours) {
  Random random(4);
  std::set<Grid> images;
  for (int copy = 0; copy < 40000; ++copy) {
    images.insert(Isomorphism::random(random).apply(Grid{1, 1}));
  }
  EXPECT_EQ(images.size(), 2U * 27 * 3 * 9);  // directions, thirds of lines, pairs in one, digits
}

std::vector<std::vector<std::string>> rows_of(const std::string& path) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& line : test::split(test::read_file(path))) {
    rows.push_back(test::split(line, '\t'));
  }
  rows.erase(rows.begin());
  return rows;
}

TEST(Minlex, MatchesPublishedAnswers) {
  const auto forms = test::reference_file("answers/minlex.tsv");
  const auto counts = test::reference_file("answers/automorphisms.tsv");
  if (!forms || !counts) GTEST_SKIP() << "no reference data";
  for (const auto& row : rows_of(*forms)) {
    EXPECT_EQ(to_string(minlex(grid_from_string(row[0]))), row[2]);
    EXPECT_EQ(to_string(minlex(grid_from_string(row[1]))), row[2]);
    EXPECT_EQ(to_string(minlex(grid_from_string(row[3]))), row[4]);
  }
  for (const auto& row : rows_of(*counts)) {
    EXPECT_EQ(std::to_string(count_automorphisms(grid_from_string(row[0]))), row[1]);
    EXPECT_EQ(to_string(minlex(grid_from_string(row[0]))), row[2]);
  }
}

}  // namespace
}  // namespace bitdoku
