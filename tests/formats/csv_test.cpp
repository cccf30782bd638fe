// Tables, as people save them and as they get damaged.
#include "samples.hpp"

namespace bitdoku::test {
namespace {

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
  const Strings causes = read("id,puzzle\n1,$1\n2,Solve $-\n3," + replaced(kOne, ".", " ")).causes;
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
  EXPECT_HAS(refusal_of(text), "text: 'a' and 'b' could each be the puzzle");
  expect_records(text, "$2", {.puzzle_field = "B"});
  expect_records(text, "$1", {.puzzle_field = "1"});
  EXPECT_EQ(read(text, {.solution_field = "b"}).stored, Strings{kTwo});
  EXPECT_HAS(refusal_of(text, {.puzzle_field = "c"}), "'c' is not a column; there are 'a', 'b'");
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
      "story,completion\nThink step by step and then solve this puzzle: $- please,$s\n";
  EXPECT_HAS(refusal_of(with_puzzles(table)), "choose with --puzzle-field");
  expect_records(table, "$s", {.puzzle_field = "completion"});
  expect_records("id,solution\n1,$s\n", "$s");
}

}  // namespace
}  // namespace bitdoku::test
