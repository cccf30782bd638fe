#include "cells/prose.hpp"

#include "cells/spelling.hpp"
#include "samples.hpp"

namespace bitdoku::test {
namespace {

std::string last_grid(const std::string& text, int side = kSide) {
  Cells cells;
  const Notation notation = plain_notation(side);
  return find_last_grid(text, {notation, side}, cells) ? notation.spell(cells) : "none";
}

// Each row between `before` and `after`, in which # is the row's number.
std::string drawn(const std::string& grid, const std::string& between, const std::string& before,
                  const std::string& after) {
  std::string text;
  int number = 0;
  for (const std::string& row : rows_of_grid(grid, between)) {
    text += join({replaced(before, "#", std::to_string(++number)), row, after}, "");
  }
  return text;
}

Strings spellings_of(const std::string& grid) {
  const std::string zeros = replaced(grid, ".", "0");
  const std::string ruler = "|---|---|---|---|---|---|---|---|---|\n";
  Strings bands = rows_of_grid(grid, " ");
  bands[2] += "\n------+-------+------";
  bands[5] += "\n";
  std::string wrapped = drawn(zeros, " ", "", " ");
  wrapped[73] = wrapped[147] = '\n';
  return {grid,
          "**" + zeros + "**",
          "`" + zeros + "`.",
          drawn(grid, " ", "", " "),
          "[" + drawn(zeros, ", ", "[", "], ") + "]",
          "[" + drawn(zeros, ", ", "[", "], ") + "].",
          "[" + drawn(replaced(zeros, "0", "N"), ", ", "[", "],\n") + "]",
          "[" + drawn(zeros, ",\n", "[\n", "\n],\n") + "]",
          "[" + wrapped + "]",
          "\n```text\n" + drawn(grid, "", "", "\r\n") + "```",
          "<answer>" + join(bands, "\n") + "</answer>",
          drawn(replaced(grid, ".", "-"), " ", "Row #: ", "\n"),
          "\n" + drawn(zeros, " ", "#. ", "\n"),
          "\n" + drawn(zeros, " ", "- ", "\n"),
          "\n\\begin{array}\n" + drawn(zeros, " & ", "", " \\\\\n\\hline\n") + "\\end{array}",
          "\n| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n" + ruler + drawn(zeros, " | ", "| ", " |\n"),
          "\n| | | | | | | | | |\n" + ruler + replaced(drawn(grid, " | ", "| ", " |\n"), ".", " "),
          "\n" + drawn(zeros, " \xe2\x94\x82 ", "\xe2\x95\x91 ", " \xe2\x95\x91\n")};
}

TEST(Prose, FindsTheLastGridInAnySpelling) {
  for (const std::string& grid : {kOne, kSolved, std::string(9, '.') + kOne.substr(9)}) {
    for (const std::string& spelled : spellings_of(grid)) {
      const std::string last = replaced(spelled, "N", "None");
      for (const std::string& earlier : spellings_of(kMultipleSmallest)) {
        const std::string text = join({"Use 1-9 in each 3x3 box, as in: ", earlier,
                                       "\nSo we get: ", last, "\nDone in 2 steps."},
                                      "");
        ASSERT_EQ(last_grid(text), grid) << text;
      }
      EXPECT_EQ(last_grid(last), grid) << last;
    }
  }
}

TEST(Prose, TakesOnlyAWholeGridOfTheSize) {
  const std::string rows = drawn(kOne, " ", "", "\n");
  for (const std::string& text :
       {std::string(), std::string("\n\n"), kShort, kOne + "1", rows.substr(18), rows.substr(2),
        rows + rows.substr(0, 18), "7 " + rows, std::string(81, '-'), std::string("1234\n3412")}) {
    EXPECT_EQ(last_grid(text), "none") << text;
  }
  EXPECT_EQ(last_grid(rows + "\nCheck: 1 2 3 4 5 6 7 8 9"), kOne);
  EXPECT_EQ(last_grid("It is " + kSolved + "."), kSolved);
  EXPECT_EQ(last_grid(kOne + "\nThe 4x4 one is 4320004330100004", 4), "432...433.1....4");
  const std::string large = "16 10" + join(Strings(255, ""), " .");
  EXPECT_EQ(last_grid("Try [" + large + "] now", 16), large);
}

TEST(Prose, TakesAnyBytes) {
  Random random(3);
  const std::string_view bytes = "0123412341234 \n\n,|-.*`:x\xe2\xff";
  int found = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
    for (int change = 0; change < 3; ++change) {
      text.insert(random.below(text.size()), 1, bytes[random.below(bytes.size())]);
    }
    const std::string grid = last_grid(text, 4);
    found += grid == "none" ? 0 : 1;
    ASSERT_TRUE(grid == "none" || grid.size() == 16) << text;
  }
  EXPECT_GT(found, 0);
}

}  // namespace
}  // namespace bitdoku::test
