// Drawn grids, as people write them and as they get damaged.
#include "samples.hpp"

namespace bitdoku::test {
namespace {

TEST(Grid, KeepsATitleWithItsGrid) {
  const Listing listing = read("Grid 01\n$g\n\n# 123456789 of 2024\n2025-06-08\n$g\n");
  EXPECT_EQ(listing.format, "grid");
  EXPECT_EQ(listing.puzzles, (Strings{kOne, kOne}));
  EXPECT_EQ(listing.raw[0], with_puzzles("Grid 01\n$g\n"));
  EXPECT_EQ(listing.lines, (Lines{2, 14}));
  EXPECT_EQ(listing.fields[0], "title=Grid 01;");
}

TEST(Grid, ReadsOtherThingsAroundGrids) {
  expect_records("[Puzzle]\n$g\n", "$1");
  expect_records("2\n$g\n$g\n", "$1 $1");
  expect_records("$g\n\n$2\n\n$g\nThe end\n", "$1 $2 $1");
  EXPECT_EQ(read("2\n$g\n\n$g\n").raw[0], with_puzzles("$g\n"));
}

TEST(Grid, ReadsASolutionThatIsDrawnBesideIt) {
  std::string drawing = "# status: unique\n# puzzle      # solution\n";
  for (int row = 0; row < kSide; ++row) {
    drawing += rows_of_grid(kOne)[row] + "     " + rows_of_grid(kSolved)[row] + "\n";
  }
  for (const std::string& text : {drawing + "\n# puzzle\n$g\n", "# puzzle\n$g\n\n" + drawing}) {
    const Listing listing = read(text);
    EXPECT_EQ(listing.puzzles, (Strings{kOne, kOne}));
    EXPECT_EQ(join(listing.stored, ""), kSolved);
  }
}

TEST(Grid, TellsARowOfBlanksFromARuler) {
  const std::string puzzle = std::string(9, '.') + kOne.substr(9, 63) + std::string(9, '.');
  for (const char* blank : {".", "-", "*", "_"}) {
    expect_records(replaced(join(rows_of_grid(puzzle), "\n"), ".", blank), puzzle);
  }
  expect_records(replaced(join(rows_of_grid(puzzle, ","), "\n"), ".", ""), puzzle);
  expect_records("---------\n$g\n---------\n$g\n---------\n", "$1 $1");
}

TEST(Grid, TellsASpreadsheetsEmptyRowsFromRowsOfBlanks) {
  for (const char* blank : {"", "0"}) {
    const std::string grid = replaced(join(rows_of_grid(kOne, ","), "\n"), ".", blank) + "\n";
    expect_records("Title,,,,,,,,\n,,,,,,,,\n" + grid, "$1");
    expect_records(grid + ",,,,,,,,\n,,,,,,,,\n", "$1");
    expect_records(join({grid, grid, grid}, ",,,,,,,,\n"), "$1 $1 $1");
  }
}

TEST(Grid, NamesTheDamagedRow) {
  Strings rows = rows_of_grid(kOne);
  rows[3].pop_back();
  EXPECT_EQ(read(join(rows, "\n")).causes, Strings{"row 4 has 8 cells instead of 9"});
  rows.erase(rows.begin() + 3);
  EXPECT_EQ(read(join(rows, "\n")).causes, Strings{"8 rows instead of 9"});
}

TEST(Grid, ARowOfAnyLengthShiftsNoGridThatTouchesIt) {
  for (const int row : {0, 3, 7, 8}) {
    const Strings sound = rows_of_grid(kOne);
    const std::string& cells = sound[row];
    for (const std::string& damaged : {cells.substr(0, 2), cells.substr(0, 8), cells + "12",
                                       cells.substr(0, 4) + "\n" + cells.substr(4)}) {
      Strings rows = sound;
      rows[row] = damaged;
      const std::string grid = join(rows, "\n") + "\n";
      expect_records(grid + "$g\n$g\n$g\n", "! $1 $1 $1");
      expect_records("$g\n" + grid + "$g\n$g\n", "$1 ! $1 $1");
      expect_records("$g\n$g\n$g\n" + grid, "$1 $1 $1 !");
    }
  }
  std::string joined = join(rows_of_grid(kOne), "\n");
  joined.erase(joined.find('\n', 30), 1);
  expect_records("$g\n" + joined + "\n$g\n$g\n", "$1 ! $1 $1");
}

TEST(Grid, ADateOrAnEmptyLineShiftsNoGridsThatTouch) {
  expect_records("2025-06-08\n$g\n$g\n$g\n", "$1 $1 $1");
  Strings rows = rows_of_grid(kOne);
  rows[3] += "\n";
  expect_records("$g\n$g\n" + join(rows, "\n") + "\n$g\n$g\n", "$1 $1 $1 $1 $1");
}

TEST(Grid, AShiftThatMayHaveBegunEarlierIsAnnounced) {
  const std::string rest = join(rows_of_grid(kOne), "\n").substr(kSide + 1);
  for (const std::string& rows : Strings{rest, "123456789\n$g"}) {
    EXPECT_HAS(join(read("$g\n" + rows + "\n$g\n$g\n").causes, ""), "earlier records are shifted");
  }
  EXPECT_EQ(read("$g\n\n" + rest).causes.back(), "8 rows instead of 9");
}

TEST(Grid, LeavesOutAPlayersProgress) {
  expect_records("[Puzzle]\n$g\n[State]\n" + join(rows_of_grid(kSolved), "\n"), "$1");
}

TEST(Grid, ReadsNumPysDefaultNumbers) {
  const std::string zeros = ".000000000000000000e+00";
  const Strings rows = rows_of_grid(replaced(kOne, ".", "0"), zeros + " ");
  expect_records(join(rows, zeros + "\n") + zeros, "$1");
  expect_records(join(rows, zeros + " ") + zeros, "$1");
}

TEST(Grid, AFieldWithAStrayMarkIsNoBlank) {
  const std::string grid = replaced(join(rows_of_grid(kOne, ","), "\n"), ".", "");
  for (const char* mark : {"\xef\xbc\x95", "!", "NaT"}) {
    EXPECT_HAS(read(mark + grid).causes.at(0), "r1c1") << mark;
  }
}

TEST(Grid, ReadsDrawnBoxesAndAStrayEmptyLine) {
  Strings rows = rows_of_grid(kOne, "\xe2\x94\x82");
  rows[3] += "\n\xe2\x94\x80\xe2\x94\xbc\n";
  expect_records("```\n" + join(rows, "\n") + "\n```\n", "$1");
}

}  // namespace
}  // namespace bitdoku::test
