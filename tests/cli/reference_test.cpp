// Other people's files with known answers, where BITDOKU_REFERENCE_DATA names a folder of them.
#include <fmt/core.h>

#include <algorithm>

#include "cli/program.hpp"

namespace bitdoku::test {
namespace {

class Reference : public ProgramTest {
 protected:
  void SetUp() override {
    if (!reference_file("")) GTEST_SKIP() << "BITDOKU_REFERENCE_DATA is not set";
  }

  static std::string quoted(std::string_view name) { return '\'' + *reference_file(name) + '\''; }

  // The rows of an answers file, without comments or a header.
  static std::vector<std::vector<std::string>> rows_of(std::string_view name, char separator) {
    std::vector<std::vector<std::string>> rows;
    for (const std::string& line : split(read_file(*reference_file(name)))) {
      if (!line.starts_with('#')) rows.push_back(split(line, separator));
    }
    if (name.ends_with(".tsv")) rows.erase(rows.begin());
    return rows;
  }
};

TEST_F(Reference, EveryFileGivesItsVerdictsWithNoOption) {
  const auto files = rows_of("expected.tsv", '\t');
  ASSERT_GT(files.size(), 40U);
  for (const auto& file : files) {
    const auto statuses =
        shell("bitdoku solve --no-header --columns status " + quoted(file[0])).lines();
    std::vector<std::string> figures = {file[0], std::to_string(statuses.size())};
    for (const char* status : {"unique", "multiple", "unsolvable"}) {
      figures.push_back(std::to_string(std::count(statuses.begin(), statuses.end(), status)));
    }
    EXPECT_EQ(figures, file);
  }
}

TEST_F(Reference, VariantsAreSolvedAndWrittenWithTheirRules) {
  const std::string file = quoted("rules/fpuzzles.jsonl");
  for (const char* before : {"cat ", "bitdoku solve -q --keep --to jsonl ",
                             "bitdoku solve -q --columns puzzle,solution,rules "}) {
    EXPECT_TRUE(
        contains(shell(before + file + " | bitdoku validate").err, "323 unique; no findings"));
  }
  const std::string swap = R"( | sed -E '/^puzzle/!s/^([^,]*),(.)(.)/\1,\3\2/' | bitdoku validate)";
  EXPECT_TRUE(contains(shell("bitdoku solve -q --columns puzzle,solution,rules " + file + swap).err,
                       "323 records rejected"));
  const Result mixed = shell("bitdoku solve " + quoted("rules/sudoku-bench.jsonl"));
  EXPECT_TRUE(contains(mixed.err, ": 20 unique, 80 malformed"));
}

TEST_F(Reference, CountsAndSmallestSolutionsAgree) {
  for (const auto& [name, separator] :
       {std::pair("answers/counts.txt", ':'), {"answers/smallest.tsv", '\t'}}) {
    const auto rows = rows_of(name, separator);
    std::string puzzles;
    for (const auto& row : rows) puzzles += row[0] + '\n';
    const auto counts = shell("bitdoku count --limit 0 --to line", puzzles).lines();
    const auto solutions = shell("bitdoku solve --to line", puzzles).lines();
    ASSERT_GT(rows.size(), 10U);
    ASSERT_EQ(counts.size(), rows.size());
    ASSERT_EQ(solutions.size(), rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
      EXPECT_EQ(counts[index], rows[index][1]) << rows[index][0];
      if (rows[index].size() > 2) {
        EXPECT_EQ(solutions[index], rows[index][2]);
      }
    }
  }
}

TEST_F(Reference, SeventeenClueAnswersHaveThePublishedChecksum) {
  EXPECT_EQ(shell(fmt::format("(echo 49151; bitdoku solve {} --columns puzzle,solution --no-header "
                              "--blank 0) | md5sum",
                              quoted("corpora/17clue.txt")))
                .out,
            "41704fd7d8fd0723a45ffbb2dbbfa488  -\n");
}

TEST_F(Reference, ValidateFindsThePuzzlesThatAreNotUniqueAndNothingElse) {
  for (const auto& [name, multiple] : {std::pair("corpora/kaggle.csv", 0),
                                       {"formats/not-unique.csv", 886},
                                       {"sizes/4x4.csv", 124},
                                       {"sizes/16x16.json", 0},
                                       {"variants/killer-jsudoku.tsv", 0}}) {
    const Result result = shell("bitdoku validate --to line " + quoted(name));
    EXPECT_EQ(result.lines(), std::vector<std::string>(multiple, "multiple")) << name;
    EXPECT_EQ(result.exit_code, multiple > 0 ? 1 : 0) << name;
    EXPECT_TRUE(contains(result.err, "valid solutions               100.00%")) << name;
  }
}

}  // namespace
}  // namespace bitdoku::test
