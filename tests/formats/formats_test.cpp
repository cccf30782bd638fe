// Each text format, on files as people write them and as they get damaged.
#include <gtest/gtest.h>

#include "formats/byte_vectors.hpp"
#include "listing.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

const std::string kOne = kUniquePuzzle;
const std::string kTwo = kMultiplePuzzle;
const std::string kShort = kOne.substr(1);
const std::string kSolved = kUniqueSolution;
using Lines = std::vector<std::uint64_t>;

// Fills in $1, $2, $s (the solution), $- (a puzzle that is a cell short) and $g (a grid of $1).
std::string with_puzzles(std::string text) {
  text = replaced(replaced(replaced(text, "$1", kOne), "$2", kTwo), "$s", kSolved);
  return replaced(replaced(text, "$-", kShort), "$g", join(rows_of_grid(kOne), "\n"));
}

Listing read(const std::string& pattern, const ReadOptions& options = {}) {
  return read_text(with_puzzles(pattern), options);
}

// Compares the records with a list such as "$1 ! $2".
void expect_records(const std::string& pattern, const std::string& records,
                    const ReadOptions& options = {}) {
  SCOPED_TRACE(pattern);
  EXPECT_EQ(join(read(pattern, options).puzzles, " "), with_puzzles(records));
}

TEST(Line, SkipsTitlesCommentsAndEmptyLines) {
  const Listing listing = read("My 2 puzzles\r\n# $2\n\n$1\r  // 5\n$2");
  EXPECT_EQ(listing.format, "line");
  EXPECT_EQ(listing.puzzles, (Strings{kOne, kTwo}));
  EXPECT_EQ(listing.lines, (Lines{4, 6}));
  EXPECT_EQ(listing.raw, (Strings{kOne + "\r", kTwo}));
  EXPECT_EQ(listing.line_breaks, 5);
}

TEST(Line, NotesACountLineAndLeavesItOutOfTheFraming) {
  const Listing listing = read(
      "\xef\xbb\xbf"
      "7\n$1\n");
  EXPECT_EQ(listing.stated_records, 7);
  EXPECT_EQ(listing.framing.prefix, "\xef\xbb\xbf");
  EXPECT_EQ(listing.puzzles, Strings{kOne});
}

TEST(Line, ReadsEveryBlank) {
  for (const char* blank : {"0", "_", "*", "-"}) expect_records(replaced(kOne, ".", blank), "$1");
}

TEST(Line, KeepsTheTextBesideAPuzzle) {
  const Listing listing = read("ab12 $1  ED=7.2/1.2\ncd34 $2\n");
  EXPECT_EQ(listing.fields, (Strings{"before=ab12;after=ED=7.2/1.2;", "before=cd34;"}));
  EXPECT_EQ(listing.field_names, (Strings{"before", "after"}));
  expect_records("ab $1\n#a $2\n1\n $2\n", "$1 ! $2");
}

TEST(Line, ReadsASolutionOnEitherSide) {
  EXPECT_EQ(read("$1 $s\n$2:1:$s\n$1\n$1 $-\n").stored, (Strings{kSolved, kSolved, "", "!"}));
  expect_records("$s $1\n$s $2\n", "$1 $2");
}

TEST(Line, ReadsSpacedCellsAndRowsInGroups) {
  expect_records(join(rows_of_grid(kOne, " "), " ") + "\n" + join(rows_of_grid(kTwo), "/"),
                 "$1 $2");
  expect_records(replaced(join(rows_of_grid(kOne, ","), ","), ".", ""), "$1");
}

TEST(Line, ADamagedLineIsOneRecordWhereverItIs) {
  for (const std::string& damaged :
       {kShort, kOne + "1", "x" + kShort, "#" + kShort, "{" + kShort, '\0' + kShort, kShort + " 5",
        kOne + kTwo, kOne.substr(0, 40) + "?" + kOne.substr(41), std::string("1...2...3...4..."),
        std::string("4.3E+78"), std::string(81, 'q'), kShort + " " + kSolved, kOne + " " + kTwo}) {
    expect_records(damaged + "\n$1\n$2\n", "! $1 $2");
    expect_records("$1\n" + damaged + "\n$2\n", "$1 ! $2");
    expect_records("$1\n$2\n" + damaged, "$1 $2 !");
  }
  expect_records("$1\nhello\n$2\n", "$1 ! $2");
  expect_records("$-\n", "!");
}

TEST(Line, NamesTheCause) {
  const std::string number = replaced(kOne, ".", "0").substr(4);
  const Strings causes = read("$1\n$-\nx$-\n4.3E+78\n" + number + "\n\xe2\x80\xa6$-\n").causes;
  EXPECT_EQ(causes[1], "80 cells instead of 81");
  EXPECT_EQ(causes[2], "r1c1 is 'x', which is neither a digit from 1 to 9 nor a blank");
  EXPECT_HAS(causes[3], "spreadsheet");
  EXPECT_HAS(causes[4], "leading zeros");
  EXPECT_HAS(causes[5], "r1c1");
}

TEST(Line, EmptyInputHasNoRecords) {
  for (const char* text : {"", "\n\n", "\xef\xbb\xbf", "# none\n", "0\n", "puzzle,solution\n"}) {
    expect_records(text, "");
  }
}

TEST(Pairs, AMissingOrDamagedLineShiftsNoOtherPair) {
  const std::string pair = "$1\n$s\n";
  EXPECT_EQ(read(pair + pair).format, "pairs");
  const Listing listing =
      read(pair + "$2\n$1\n" + kSolved.substr(1) + "\n$-\n$s\n" + pair + "$2", {.format = "pairs"});
  EXPECT_EQ(listing.puzzles, (Strings{kOne, kTwo, kOne, "!", kOne, kTwo}));
  EXPECT_EQ(listing.stored, (Strings{kSolved, "", "!", kSolved, kSolved, ""}));
  EXPECT_EQ(listing.lines, (Lines{1, 3, 4, 6, 8, 10}));
  EXPECT_EQ(listing.raw[0], with_puzzles(pair));
  expect_records(pair + "$2\n", "$1 $s $2");
}

TEST(Pencilmarks, AreASideRecordUnderClassicRules) {
  std::string marks;
  for (int cell = 0; cell < kCells; ++cell) marks += cell == 1 ? "1.......9" : "123456789";
  const Listing listing = read(marks + "\n" + marks.substr(1) + "\n2" + marks.substr(1) + "\n");
  ASSERT_EQ(listing.side.size(), 1);
  EXPECT_TRUE(listing.side[0].rules.is_classic());
  EXPECT_EQ(listing.side[0].pencilmarks[1], 0x101);
  EXPECT_HAS(listing.causes[1], "728");
  EXPECT_HAS(listing.causes[2], "r1c1");
}

TEST(Csv, FindsColumnsByNameAndByContent) {
  for (const char* text :
       {"quizzes,solutions\n$1,$s\n", "$1,$s\n", "$s;$1\n", "ID\tCLUES\tAnswer\n0\t$1\t$s\n",
        ",a,b\n0,$s,$1\n", ",0,1\n0,$1,$s\n", "puzzle,grid,solution\n7,$1,$s\n",
        "\"puzzle\",\"solution\"\n\"1\",\"$1\",\"$s\"\n", "puzzle, solution\n\"$1\" , \"$s\"\n",
        "sep=;\nMy puzzles;\n;\npuzzle;solution\n;\n=\"$1\";'$s\n", "# puzzle,solution\n$1,$s\n",
        "#,puzzle,solution\n#1,$1,$s\n", "puzzle,result,solution\n$1,$2,$s,\n",
        "puzzle,solution\n\"$g\",$s\n", "puzzle|solution\n$1|$s\n"}) {
    SCOPED_TRACE(text);
    const Listing listing = read(text);
    EXPECT_EQ(listing.puzzles, Strings{kOne});
    EXPECT_EQ(listing.stored, Strings{kSolved});
  }
}

TEST(Csv, ReadsAColumnForEachCell) {
  const auto cells = [](const std::string& grid) { return join(rows_of_grid(grid, ","), ","); };
  const Listing listing = read("7," + cells(kOne) + "," + cells(kSolved) + "\n8,1,2\n");
  EXPECT_EQ(listing.puzzles, (Strings{kOne, "!"}));
  EXPECT_EQ(listing.stored[0], kSolved);
}

TEST(Csv, TellsALabelAfterTheCellsFromAnIndexBeforeThem) {
  const std::string cells = join(rows_of_grid(replaced(kOne, ".", "0"), ","), ",");
  Strings numbers;
  for (int cell = 0; cell < kCells; ++cell) numbers.push_back(std::to_string(cell));
  const std::string names = "c" + join(numbers, ",c");
  expect_records(names + ",level\n" + cells + ",3\n", "$1");
  expect_records("id," + names + "\n3," + cells + "\n", "$1");
  expect_records(cells + ",easy\n", "$1");
  expect_records(cells + ",7\n", "$1");
  expect_records(join(numbers, ",") + "\n" + cells + "\n", "$1");
}

TEST(Csv, ReadsRowNamesThatTheHeaderLeavesOut) {
  const Listing listing = read("level\tquizzes\tsolutions\n14\teasy\t$1\t$s\n");
  EXPECT_EQ(listing.puzzles, Strings{kOne});
  EXPECT_EQ(listing.stored, Strings{kSolved});
  EXPECT_HAS(listing.fields[0], "level=easy;");
  expect_records("id,puzzle\n1,$-,$s\n2,$1,$s\n", "! $1");
}

TEST(Csv, NamesWhatIsInTheWayOfAGrid) {
  const Strings causes = read("id,puzzle\n1,$1\n2,Solve $1\n3," + replaced(kOne, ".", " ")).causes;
  EXPECT_EQ(causes[1], "the grid has other text in it: 'Solve'");
  EXPECT_HAS(causes[2], "a space is not a blank");
}

TEST(Csv, KeepsFieldsAndStatedClues) {
  const Listing listing =
      read("title\n,puzzle,clues,note,note\r\n0,$1,25,\"a \"\"b\"\",\nc\",d\n1,$2,24.0,,,e\n");
  EXPECT_EQ(listing.field_names, (Strings{"column_1", "clues", "note", "note_5"}));
  EXPECT_EQ(listing.fields[0], "column_1=0;clues=25;note=a \"b\",\nc;note_5=d;");
  EXPECT_HAS(listing.fields[1], "column_6=e;");
  EXPECT_EQ(listing.clues, (std::vector<int>{25, 24}));
  EXPECT_EQ(listing.lines, (Lines{3, 5}));
  EXPECT_EQ(listing.framing.prefix, ",puzzle,clues,note,note\r\n");
}

TEST(Csv, ReadsWhatTheWritersWrite) {
  const Listing listing =
      read("puzzle,solution,status\n,,malformed\n$2,,unsolvable\n$1,$s,unique\n");
  EXPECT_EQ(listing.puzzles, (Strings{"!", kTwo, kOne}));
  EXPECT_EQ(listing.stored, (Strings{"", "", kSolved}));
}

TEST(Csv, ASolutionNeverStandsInForItsPuzzle) {
  expect_records("$-,$s\n$1,$s\n", "! $1");
  expect_records("abc,$s\n$1,$s\n", "! $1");
  expect_records("4.3E+78,$s\n4.1E+79,$s\n", "! !");
  expect_records("puzzle,solution\n4.3E+78,$s\n", "!");
  expect_records("puzzle;solution\n4,3E+78;8,6E+80\n", "!");
  expect_records("id,puzzle,solution\n1,$1,$s\n$2,$s\n3,$1,$s\n", "$1 ! $1");
}

TEST(Csv, ADamagedRowIsOneRecord) {
  expect_records("puzzle,solution\n123,456\n$1,$s\n", "! $1");
  expect_records("123,456\n$1,$s\n", "! $1");
  expect_records("puzzle,solution\n$1,$s\n$1,$s$2,$s\n$2,$s\n", "$1 ! $2");
  expect_records("puzzle,solution\n$1,$s\n#$-,$s\n# note\n$2\n", "$1 ! $2");
  expect_records("puzzle,id\n$1,1\npuzzle,id\n$2,2\n", "$1 $2");
}

TEST(Csv, ASpreadsheetsErrorValueIsNoComment) {
  expect_records("puzzle,solution\n#N/A,$s\n$1,$s\n#VALUE!,#VALUE!\n", "! $1 !");
  expect_records("#NUM!,$s\n$1,$s\n", "! $1");
  expect_records("$1\n#REF!\n$2\n", "$1 ! $2");
}

TEST(Csv, AnUnclosedQuoteCostsOneRow) {
  expect_records("puzzle,note\n$1,\"open\n$2,b\n$1,c\n", "! $2 $1");
  expect_records("puzzle,note\n$1,a\n$1,\"open\n$2,\"b\"\n$1,c\n", "$1 ! $2 $1");
  expect_records("puzzle,note\n$1,a\n$1,\"open\n$2,b\n$1,5\"\n", "$1 ! $2 $1");
  expect_records("puzzle,note\n$1,\"open\n$2,5\"\n$1,c\n", "! $2 $1");
  expect_records("puzzle\n\"$1\n$2\n", "! $2");
  EXPECT_HAS(read("puzzle,note\n$1,\"open\n").causes[0], "quote");
  expect_records("puzzle,note\n$1,\"like\n$2\nbut harder\"\n$2,\"\"\n", "$1 $2");
}

TEST(Csv, AmbiguousColumnsAreRefusedUntilOneIsNamed) {
  const std::string text = with_puzzles("a,b\n$1,$2\n");
  EXPECT_HAS(refusal_of(text), "text: columns 'a', 'b' could each be the puzzle");
  expect_records(text, "$2", {.puzzle_field = "B"});
  expect_records(text, "$1", {.puzzle_field = "1"});
  EXPECT_EQ(read(text, {.solution_field = "b"}).stored, Strings{kTwo});
  EXPECT_HAS(refusal_of(text, {.puzzle_field = "c"}), "'c' is not a column; there are 'a', 'b'");
}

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

TEST(Grid, AShiftThatCannotBePlacedIsAnnounced) {
  const std::string rest = join(rows_of_grid(kOne), "\n").substr(kSide + 1);
  for (const std::string& rows : Strings{rest, "123456789\n$g"}) {
    EXPECT_HAS(read("$g\n" + rows + "\n$g\n$g\n").causes.back(), "earlier records are shifted");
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

// A full grid, with every seventh cell blank unless `is_full`.
std::string pattern_grid(Shape shape, const Notation& notation, bool is_full = false) {
  Cells cells;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int row = cell / shape.side;
    const int digit = (row % shape.box_rows * shape.box_columns + row / shape.box_rows + cell);
    cells.push_back(!is_full && cell % 7 == 0 ? 0 : digit % shape.side + 1);
  }
  return notation.spell(cells);
}

TEST(Sizes, AreReadInTheirOwnSymbols) {
  const std::vector<std::pair<Shape, std::string>> cases = {
      {Shape::boxed(2, 2), "1234"},
      {Shape::boxed(2, 3), "123456"},
      {Shape::boxed(3, 3), "ABCDEFGHI"},
      {Shape::boxed(3, 4), "123456789ABC"},
      {Shape::boxed(4, 4), "0123456789abcdef"},
      {Shape::boxed(4, 4), "123456789ABCDEFG"},
      {Shape::boxed(5, 5), "ABCDEFGHIJKLMNOPQRSTUVWXY"},
      {Shape::boxed(6, 6), "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
      {Shape::boxed(2, 5), ""},
      {Shape::boxed(4, 4), ""},
      {Shape::boxed(8, 8), ""}};
  for (const auto& [shape, symbols] : cases) {
    SCOPED_TRACE(symbols + " " + std::to_string(shape.side));
    const std::string puzzle = pattern_grid(shape, {symbols});
    const std::string solution = pattern_grid(shape, {symbols}, true);
    const Listing table = read_text(join({"puzzle,solution\n", puzzle, ",", solution}, ""));
    EXPECT_EQ(table.puzzles, Strings{puzzle});
    EXPECT_EQ(table.stored, Strings{solution});
    EXPECT_EQ(table.side.at(0).rules.shape, shape);
    EXPECT_EQ(read_text(join({puzzle, solution, puzzle.substr(2)}, "\n")).puzzles,
              (Strings{puzzle, solution, "!"}));
    if (symbols.empty()) continue;
    EXPECT_EQ(read_text(join(rows_of_grid(puzzle), "\n")).puzzles, Strings{puzzle});
    EXPECT_EQ(read_text(join(rows_of_grid(puzzle, " "), "\n")).puzzles, Strings{puzzle});
  }
}

TEST(Sizes, SixteenSmallPuzzlesAreNoLargeGrid) {
  const Strings puzzles(16, "1...2...3...4...");
  EXPECT_EQ(read_text(join(puzzles, "\n")).puzzles, puzzles);
}

TEST(Sizes, RowsThatCouldBeSmallPuzzlesAreRefusedUntilOneShowsTheSize) {
  for (const int side : {16, 36, 64}) {
    Strings rows(side, join(Strings(side, "0"), " "));
    EXPECT_HAS(refusal_of(join(rows, "\n")), "the size is ambiguous");
    EXPECT_EQ(read(join(rows, "\n"), {.format = "line"}).puzzles.size(), side);
    EXPECT_EQ(read(join(rows, "\n"), {.format = "grid"}).side.at(0).rules.shape.side, side);
    rows[9][0] = '9';
    const Listing listing = read(join(rows, "\n"));
    ASSERT_EQ(listing.puzzles.size(), 1);
    EXPECT_EQ(listing.side.at(0).givens.at(9 * side), 9);
  }
}

TEST(Sizes, FollowTheOptions) {
  const std::string six = pattern_grid(Shape::boxed(2, 3), {"123456"});
  EXPECT_EQ(read(six, {.box = Shape::boxed(3, 2)}).side.at(0).rules.shape, Shape::boxed(3, 2));
  EXPECT_EQ(read("12345" + std::string(20, '.'), {.latin = true}).side.at(0).rules.shape,
            Shape::latin(5));
  EXPECT_TRUE(read("$1", {.diagonals = true}).side.at(0).rules.anti_diagonal);
  EXPECT_EQ(read("w+..0...........", {.symbols = "w+0x"}).side.at(0).givens[4], 3);
  EXPECT_HAS(read("1234512345123451234512345").causes[0], "--latin");
  EXPECT_THROW(open_memory("text", "", {.symbols = "1231"}), std::runtime_error);
}

TEST(Sizes, AnAmbiguousAlphabetIsRefused) {
  const std::string puzzle = "1A" + std::string(254, '.');
  EXPECT_HAS(refusal_of(puzzle), "pass --symbols");
  EXPECT_EQ(read(puzzle, {.symbols = "0123456789ABCDEF"}).side.at(0).givens[1], 11);
  EXPECT_EQ(read(replaced(puzzle, ".", "0")).side.at(0).givens[1], 10);
  EXPECT_HAS(refusal_of("AG" + std::string(254, '.')), "or ABCDEFGHIJKLMNOP: pass --symbols");
  EXPECT_HAS(read("12" + std::string(254, '.')).causes.at(0), "16x16 grid, pass its --symbols");
}

TEST(Sizes, DigitsThatMayCountFromZeroAreNotGuessedAt) {
  const std::string puzzle = replaced(kOne, "9", "0");
  const std::string solution = replaced(kSolved, "9", "0");
  for (const std::string& text :
       {puzzle, "puzzle,solution\n" + puzzle + "," + solution, std::string("0.23.....1..3..0")}) {
    EXPECT_HAS(refusal_of(text), "pass --symbols");
  }
  EXPECT_EQ(read(puzzle, {.symbols = "012345678"}).puzzles, Strings{puzzle});
  expect_records("0" + kShort, "$1");
}

TEST(Killer, ReadsJSudokuStrings) {
  std::string killer = "3x3:d:k:768:768:2305:";
  for (int cell = 3; cell < kCells; ++cell) killer += "0:";
  const Listing listing = read(join({killer, replaced(killer, ":d:", ":w:"), killer + "0:"}, "\n"));
  const Rules& rules = listing.side.at(0).rules;
  EXPECT_TRUE(rules.main_diagonal);
  ASSERT_EQ(rules.cages.size(), 2);
  EXPECT_EQ(rules.cages[0].cells, (std::vector<int>{0, 1}));
  EXPECT_EQ(rules.cages[1].sum, 9);
  EXPECT_EQ(listing.causes[1], "unknown JSudoku constraint 'w'");
  EXPECT_HAS(listing.causes[2], "82");
}

TEST(Killer, ATableCannotStateRules) {
  const std::string table = "puzzle,cages\n$1,\"[{\"\"sum\"\":3,\"\"cells\"\":[[1,1]]}]\"\n";
  EXPECT_HAS(refusal_of(with_puzzles(table)), "the column 'cages' holds rules");
  expect_records(table, "$1", {.puzzle_field = "puzzle"});
  expect_records("puzzle,cages,rules\n$1,[],As usual\n", "$1");
}

TEST(Cells, EachDecoderTakesOnlyDigitsAndDots) {
  const auto check = [](auto decode) {
    for (int byte = 0; byte < 256; ++byte) {
      for (const int cell : {0, 31, 48, 63, 80}) {
        std::string text = kOne;
        text[cell] = static_cast<char>(byte);
        Grid grid;
        const bool is_cell = byte == '.' || (byte >= '0' && byte <= '9');
        ASSERT_EQ(decode(text.data(), grid), is_cell) << byte;
        ASSERT_TRUE(!is_cell || grid == grid_from_string(text)) << byte;
      }
    }
  };
  check([](const char* text, Grid& grid) { return decode_classic(text, grid); });
  with_classic_decoder(check);
}

TEST(Cells, ReadsWhatPythonPrints) {
  const std::string zeros = replaced(kOne, ".", "0");
  const std::string list = join(rows_of_grid(zeros, ", "), ", ");
  expect_records("puzzle\n\"[" + replaced(list, "0", "None") + "]\"\n", "$1");
  expect_records("puzzle\n\"[np.int64(" + replaced(list, ", ", "), np.int64(") + ")]\"\n", "$1");
  expect_records("id,puzzle\n1,\"[[" + join(rows_of_grid(zeros, ". "), ".]\n [") + ".]]\"\n", "$1");
  expect_records("[[" + join(rows_of_grid(zeros, " "), "]\n [") + "]]\n", "$1");
}

TEST(Csv, AHeaderShowsThatAnEmptyLastFieldIsACell) {
  std::string header;
  for (int cell = 0; cell < kCells; ++cell) header += "," + std::to_string(cell);
  const std::string puzzle = kOne.substr(0, kCells - 1) + ".";
  const std::string row = replaced(join(rows_of_grid(puzzle, ","), ","), ".", "");
  expect_records(header + "\n1," + row + "\n", puzzle);
}

TEST(Csv, AnswersAreNotTakenForThePuzzlesOfPrompts) {
  const std::string table =
      "prompt,completion\nThink step by step and then solve this puzzle: $1 please,$s\n";
  EXPECT_HAS(refusal_of(with_puzzles(table)), "choose with --puzzle-field");
  expect_records(table, "$s", {.puzzle_field = "completion"});
  expect_records("id,solution\n1,$s\n", "$s");
}

TEST(Detection, NamesWhatItCannotRead) {
  EXPECT_HAS(refusal_of("version https://git-lfs.github.com/spec/v1\noid sha256:0\n"),
             "git lfs pull");
  EXPECT_HAS(refusal_of("PAR1\x15\x04"), "Parquet");
  EXPECT_HAS(refusal_of("PK\x03\x04"), "unzip");
  EXPECT_HAS(refusal_of("\x7f"
                        "ELF\x02\x01\x01"),
             "binary");
  EXPECT_HAS(refusal_of("\nDear reader,\nthese are words.\n"), "text: line 2: no puzzle found");
  EXPECT_HAS(refusal_of("name,age\nAnn,3\n"), "no puzzle found");
  EXPECT_THROW(open_memory("text", "", {.format = "yaml"}), std::runtime_error);
}

}  // namespace
}  // namespace bitdoku::test
