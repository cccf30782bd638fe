// Cells, sizes, symbols and Killer strings, in whichever format.
#include "cells/byte_vectors.hpp"
#include "samples.hpp"

namespace bitdoku::test {
namespace {

using namespace io;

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
    EXPECT_EQ(table.general.at(0).rules.shape, shape);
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
    EXPECT_EQ(read(join(rows, "\n"), {.format = "grid"}).general.at(0).rules.shape.side, side);
    rows[9][0] = '9';
    const Listing listing = read(join(rows, "\n"));
    ASSERT_EQ(listing.puzzles.size(), 1);
    EXPECT_EQ(listing.general.at(0).givens.at(9 * side), 9);
  }
}

TEST(Sizes, FollowTheOptions) {
  const std::string six = pattern_grid(Shape::boxed(2, 3), {"123456"});
  EXPECT_EQ(read(six, {.box = Shape::boxed(3, 2)}).general.at(0).rules.shape, Shape::boxed(3, 2));
  EXPECT_EQ(read("12345" + std::string(20, '.'), {.latin = true}).general.at(0).rules.shape,
            Shape::latin(5));
  EXPECT_TRUE(read("$1", {.diagonals = true}).general.at(0).rules.anti_diagonal);
  EXPECT_EQ(read("w+..0...........", {.symbols = "w+0x"}).general.at(0).givens[4], 3);
  EXPECT_HAS(read("1234512345123451234512345").causes[0], "--latin");
  EXPECT_THROW(open_memory("text", "", {.symbols = "1231"}), std::runtime_error);
}

TEST(Sizes, AnAmbiguousAlphabetIsRefused) {
  const std::string puzzle = "1A" + std::string(254, '.');
  EXPECT_HAS(refusal_of(puzzle), "pass --symbols");
  EXPECT_EQ(read(puzzle, {.symbols = "0123456789ABCDEF"}).general.at(0).givens[1], 11);
  EXPECT_EQ(read(replaced(puzzle, ".", "0")).general.at(0).givens[1], 10);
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
  const Rules& rules = listing.general.at(0).rules;
  EXPECT_TRUE(rules.main_diagonal);
  ASSERT_EQ(rules.clues.size(), 2);
  EXPECT_EQ(rules.clues[0].cells, (std::vector<int>{0, 1}));
  EXPECT_EQ(rules.clues[1].values, std::vector{9});
  EXPECT_EQ(listing.causes[1], "unknown JSudoku constraint 'w'");
  EXPECT_HAS(listing.causes[2], "82");
}

TEST(Killer, ATableStatesRulesInJson) {
  const std::string table = "puzzle,cages\n$1,\"[{\"\"sum\"\":3,\"\"cells\"\":[[1,1]]}]\"\n";
  const Listing listing = read(table);
  ASSERT_EQ(listing.general.size(), 1);
  ASSERT_EQ(listing.general[0].rules.clues.size(), 1);
  EXPECT_EQ(listing.general[0].rules.clues[0].values[0], 3);
  expect_records("puzzle,cages\n$1,3: r1c1 r1c2\n", "!");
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

TEST(Cells, ThePortableMaskHasABitForEachByte) {
  for (unsigned bits = 0; bits < 1U << kVectorSize; ++bits) {
    ByteVector bytes;
    for (int at = 0; at < kVectorSize; ++at) bytes[at] = bits >> at & 1;
    ASSERT_EQ(portable_bits_of(bytes == 1), bits);
    ASSERT_EQ(bits_of(bytes == 1), bits);
  }
}

TEST(Cells, ReadsWhatPythonPrints) {
  const std::string zeros = replaced(kOne, ".", "0");
  const std::string list = join(rows_of_grid(zeros, ", "), ", ");
  expect_records("puzzle\n\"[" + replaced(list, "0", "None") + "]\"\n", "$1");
  expect_records("puzzle\n\"[np.int64(" + replaced(list, ", ", "), np.int64(") + ")]\"\n", "$1");
  expect_records("id,puzzle\n1,\"[[" + join(rows_of_grid(zeros, ". "), ".]\n [") + ".]]\"\n", "$1");
  expect_records("[[" + join(rows_of_grid(zeros, " "), "]\n [") + "]]\n", "$1");
}

}  // namespace
}  // namespace bitdoku::test
