// A puzzle on each line, as people write such files and as they get damaged.
#include "samples.hpp"

namespace bitdoku::test {
namespace {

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

TEST(Pencilmarks, AreAGeneralRecordUnderClassicRules) {
  std::string marks;
  for (int cell = 0; cell < kCells; ++cell) marks += cell == 1 ? "1.......9" : "123456789";
  const Listing listing = read(marks + "\n" + marks.substr(1) + "\n2" + marks.substr(1) + "\n");
  ASSERT_EQ(listing.general.size(), 1);
  EXPECT_TRUE(listing.general[0].rules.is_classic());
  EXPECT_EQ(listing.general[0].pencilmarks[1], 0x101);
  EXPECT_HAS(listing.causes[1], "728");
  EXPECT_HAS(listing.causes[2], "r1c1");
}

TEST(Detection, NamesWhatItCannotRead) {
  EXPECT_HAS(refusal_of("version https://git-lfs.github.com/spec/v1\noid sha256:0\n"),
             "git lfs pull");
  EXPECT_HAS(refusal_of("PAR1\x15\x04"), "Parquet");
  EXPECT_HAS(refusal_of("PK\x03\x04"), "the zip data is truncated");
  EXPECT_HAS(refusal_of("\x7f"
                        "ELF\x02\x01\x01"),
             "binary");
  EXPECT_HAS(refusal_of("\nDear reader,\nthese are words.\n"), "text: line 2: no puzzle found");
  EXPECT_HAS(refusal_of("name,age\nAnn,3\n"), "no puzzle found");
  EXPECT_THROW(open_memory("text", "", {.format = "yaml"}), std::runtime_error);
}

}  // namespace
}  // namespace bitdoku::test
