#include <gtest/gtest.h>

#include "analysis/minimality.hpp"
#include "analysis/symmetry.hpp"
#include "generate/generator.hpp"

namespace bitdoku {
namespace {

using namespace engine;

// Cells are written as 10 * row + column, from 1.
std::string_view symmetry_with(std::initializer_list<int> cells, int side = kSide) {
  Cells givens(static_cast<std::size_t>(side * side));
  int digit = 0;
  for (const int cell : cells) givens[(cell / 10 - 1) * side + cell % 10 - 1] = ++digit;
  return name_of(symmetry_of(givens, side));
}

TEST(Symmetry, NamesTheFullestOne) {
  EXPECT_EQ(symmetry_with({12}), "none");
  EXPECT_EQ(symmetry_with({12, 98}), "rotate180");
  EXPECT_EQ(symmetry_with({12, 29, 98, 81}), "rotate90");
  EXPECT_EQ(symmetry_with({12, 18}), "left-right");
  EXPECT_EQ(symmetry_with({12, 92}), "top-bottom");
  EXPECT_EQ(symmetry_with({12, 21}), "diagonal");
  EXPECT_EQ(symmetry_with({12, 89}), "antidiagonal");
  EXPECT_EQ(symmetry_with({12, 18, 92, 98}), "both-axes");
  EXPECT_EQ(symmetry_with({12, 21, 89, 98}), "both-diagonals");
  EXPECT_EQ(symmetry_with({12, 18, 92, 98, 21, 29, 81, 89}), "dihedral");
  EXPECT_EQ(symmetry_with({}), "dihedral");
  EXPECT_EQ(symmetry_with({12, 43}, 4), "rotate180");
}

CellSet redundant_by_definition(const Grid& puzzle, Solver& solver) {
  std::vector<Grid> lesser(kCells, puzzle);
  for (int cell = 0; cell < kCells; ++cell) lesser[cell][cell] = 0;
  std::vector<Outcome> outcomes(kCells);
  solver.solve(lesser, {.wanted = Wanted::kCountOnly}, outcomes, {});
  CellSet cells = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    if (puzzle[cell] != 0 && outcomes[cell].count == 1) cells |= only_cell(cell);
  }
  return cells;
}

TEST(Minimality, AgreesWithRemovingEachGiven) {
  std::vector<Grid> puzzles;
  std::vector<Grid> solutions;
  for (const PuzzleRequest& request :
       {PuzzleRequest{}, {.symmetry = Symmetry::kDiagonal}, {.clues = {27, 81}}}) {
    for (const NewPuzzle& made : generate(request, 100)) {
      puzzles.push_back(made.puzzle);
      solutions.push_back(made.solution);
    }
  }
  std::vector<Status> statuses(puzzles.size(), Status::kUnique);
  statuses[0] = Status::kUnsolvable;
  solutions[0].fill(0xff);

  Solver solver({});
  RivalSearch search({});
  using enum Thoroughness;
  const auto every = find_redundant_givens(puzzles, solutions, statuses, kEveryGiven, search);
  const auto any = find_redundant_givens(puzzles, solutions, statuses, kAnyGiven, search);
  EXPECT_FALSE(every[0].is_known);
  for (std::size_t index = 1; index < puzzles.size(); ++index) {
    SCOPED_TRACE(to_string(puzzles[index]));
    const CellSet expected = redundant_by_definition(puzzles[index], solver);
    EXPECT_TRUE(every[index].is_known && every[index].cells == expected);
    EXPECT_EQ(any[index].is_minimal(), expected == 0);
    EXPECT_TRUE((any[index].cells & ~expected) == 0);
  }
}

}  // namespace
}  // namespace bitdoku
