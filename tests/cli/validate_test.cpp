#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/program.hpp"
#include "operations/validation/cross_check.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;
using namespace ops;

using Validate = ProgramTest;

std::string with_cell(std::string grid, int cell, char symbol) {
  grid[cell] = symbol;
  return grid;
}

std::string row(const std::string& puzzle, const std::string& solution, int miscount = 0) {
  const auto clues = std::ssize(puzzle) - std::count(puzzle.begin(), puzzle.end(), '.');
  return fmt::format("{},{},{}\r\n", puzzle, solution, clues + miscount);
}

const std::string kHeader = "puzzle,solution,clues\r\n";
const std::string kGoodRow = row(kUniquePuzzle, kUniqueSolution);

// The stored solution of the puzzle with several is valid, and is not the smallest.
const std::map<std::string, std::string> kPlantedRows = {
    {"malformed", row(kUniquePuzzle.substr(1), kUniqueSolution)},
    {"conflict", row(kConflictPuzzle, kUniqueSolution)},
    {"unsolvable", row(kUnsolvablePuzzle, kUniqueSolution)},
    {"multiple", row(kMultiplePuzzle, kUniqueSolution)},
    {"solution-malformed", row(kUniquePuzzle, kUniqueSolution + "1")},
    {"solution-missing", row(kUniquePuzzle, "")},
    {"solution-incomplete", row(kUniquePuzzle, with_cell(kUniqueSolution, 10, '0'))},
    {"solution-changes-given", row(kUniquePuzzle, with_cell(kUniqueSolution, 4, '1'))},
    {"solution-breaks-rule", row(kUniquePuzzle, with_cell(kUniqueSolution, 0, '6'))},
    {"clue-count", row(kUniquePuzzle, kUniqueSolution, 1)}};

std::string planted_file() {
  std::string file = kHeader + kGoodRow;
  for (const auto& [finding, planted] : kPlantedRows) file += planted;
  return file;
}

TEST_F(Validate, PassesACleanFile) {
  const Result result = shell("bitdoku validate", kHeader + kGoodRow + kGoodRow);
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, "file,line,record,finding,detail\n");
  EXPECT_TRUE(contains(result.err, "2 unique; no findings"));
  EXPECT_TRUE(contains(result.err, "Puzzles by clues\n         25            2  ####"));
}

TEST_F(Validate, FindsEachPlantedFaultInAMillionRowsOnItsLineAndNowhereElse) {
  const std::string easy_row = row(with_cell(kUniqueSolution, 0, '.'), kUniqueSolution);
  std::string file = kHeader;
  std::string expected;
  int records = 0;
  for (const auto& [finding, planted] : kPlantedRows) {
    for (int filler = 1; filler < 100000; ++filler) file += easy_row;
    file += planted;
    records += 100000;
    expected += fmt::format("{},{},{}\n", records + 1, records, finding);
  }
  write("in.csv", file);
  const Result result = shell("bitdoku validate in.csv --no-header --columns line,record,finding");
  EXPECT_EQ(result.out, expected);
  EXPECT_EQ(result.exit_code, 1);
}

TEST_F(Validate, NamesTheCellOrUnit) {
  const std::string out = shell("bitdoku validate", planted_file()).out;
  for (const char* detail :
       {"conflict,r1c1 and r1c9 are both 5 in row 1", "solution-incomplete,r2c2 is blank\n",
        "solution-changes-given,r1c5 is 1 but the puzzle gives 9\n",
        "solution-breaks-rule,r1c1 and r1c2 are both 6 in row 1",
        "clue-count,the record says 26 clues but has 25"}) {
    EXPECT_TRUE(contains(out, detail));
  }
}

TEST_F(Validate, NamesTheCellWhereTheTwoSmallestSolutionsPart) {
  Random random(3);
  std::string classic;
  for (int clues = 0; clues < 30; ++clues)
    classic += to_string(random_solvable(random, clues)) + '\n';
  for (const auto& [input, side] :
       {std::pair(classic, 9), {"1...............\n....12........3.\n", 4}}) {
    write("in", input);
    const auto pairs =
        shell("bitdoku solve in --all --limit 2 --to line --columns solution").lines();
    const auto details = shell("bitdoku validate in --no-header --columns detail").lines();
    ASSERT_EQ(pairs.size(), 2 * split(input).size());
    ASSERT_EQ(pairs.size(), 2 * details.size());
    for (std::size_t index = 0; index < details.size(); ++index) {
      const std::string& first = pairs[2 * index];
      const auto cell =
          std::mismatch(first.begin(), first.end(), pairs[2 * index + 1].begin()).first -
          first.begin();
      EXPECT_TRUE(details[index].ends_with(" at " + cell_name(cell, side))) << details[index];
    }
  }
}

TEST_F(Validate, ChecksACountLine) {
  const std::string puzzles = kUniquePuzzle + '\n' + kUniquePuzzle + '\n';
  EXPECT_EQ(shell("bitdoku validate", "2\n" + puzzles).exit_code, 0);
  EXPECT_EQ(shell("bitdoku validate --keep --no-header --columns line,record,puzzle,finding,detail",
                  "3\n" + puzzles)
                .out,
            "1,,,record-count,the count line says 3 records but there are 2\n");
}

TEST_F(Validate, ReportsWhatTheTimeoutLeavesUndecided) {
  const std::string command = "bitdoku validate --engine backtrack --timeout 1e-9 --to line";
  EXPECT_EQ(shell(command, kUniquePuzzle).out, "undecided\n");
}

TEST_F(Validate, WaivesAllowedFindings) {
  const std::string file = kHeader + kPlantedRows.at("multiple") + kPlantedRows.at("clue-count");
  EXPECT_EQ(shell("bitdoku validate --to line --allow multiple", file).out, "clue-count\n");
  const Result result =
      shell("bitdoku validate --allow multiple --allow clue-count --clean -", file);
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, file);
  EXPECT_EQ(shell("bitdoku validate --allow everything", file).exit_code, 2);
}

TEST_F(Validate, SplitsRecordsUntouchedIntoFilesOfTheirOwnFormat) {
  const std::string good = R"({ "puzzle" : ")" + kUniquePuzzle + R"(", "by": "Zoë" })";
  const std::string bad = R"({"puzzle":")" + kMultiplePuzzle + R"("})";
  write("in.csv", "\xef\xbb\xbf" + kHeader + kGoodRow + kPlantedRows.at("conflict") + kGoodRow);
  write("in.json", '[' + bad + ",\n" + good + ",\n" + good + ']');
  write("in.jsonl", good + "\n{broken\n" + good);
  shell("iconv -f UTF-8 -t UTF-16 in.json > in.utf16");
  for (const std::string name : {"csv", "json", "jsonl", "utf16"}) {
    shell(fmt::format(
        "bitdoku validate in.{0} --batch-size 1 --clean clean.{0} --rejects rejects.{0}", name));
    EXPECT_EQ(shell("bitdoku count --to line clean." + name).out, "1\n1\n") << name;
  }
  EXPECT_EQ(read("clean.csv"), "\xef\xbb\xbf" + kHeader + kGoodRow + kGoodRow);
  EXPECT_EQ(read("rejects.csv"), "\xef\xbb\xbf" + kHeader + kPlantedRows.at("conflict"));
  EXPECT_TRUE(contains(read("clean.json"), good));
  EXPECT_EQ(shell("bitdoku count --to line rejects.json").out, "25\n");
  EXPECT_EQ(read("rejects.jsonl"), "{broken\n");
  EXPECT_EQ(shell("iconv -f UTF-16 -t UTF-8 clean.utf16").out, read("clean.json"));
  EXPECT_EQ(shell("bitdoku validate in.csv in.json --clean mixed").exit_code, 2);
}

TEST_F(Validate, ScoresAModelsPredictions) {
  std::string file = "question,answer,guess\n";
  for (const std::string& guess : {kUniqueSolution, with_cell(kUniqueSolution, 0, '6'),
                                   with_cell(kUniqueSolution, 4, '1'), std::string("no idea")}) {
    file += fmt::format("{},{},{}\n", kUniquePuzzle, kUniqueSolution, guess);
  }
  const Result result = shell("bitdoku validate --solution-field guess --report r.json", file);
  EXPECT_TRUE(contains(result.err, "25.00%  (1 of 4)"));
  EXPECT_TRUE(contains(result.err, "74.38%  (241 of 324)"));
  EXPECT_TRUE(contains(result.err, "74.55%  (167 of 224)"));
  EXPECT_TRUE(contains(read("r.json"), R"("right_cells": 241)"));
  EXPECT_TRUE(contains(read("r.json"), R"("solution-malformed": 1)"));
}

TEST_F(Validate, DrawsFindingsOnAPageWhereUsersTextStaysText) {
  write("<b>.csv", kHeader + kPlantedRows.at("conflict") + "<script>alert(1)</script>,,\r\n");
  shell("bitdoku validate '<b>.csv' --html page.html");
  const std::string page = read("page.html");
  EXPECT_TRUE(contains(page, "&lt;b&gt;.csv, line 3"));
  EXPECT_TRUE(contains(page, "&lt;script&gt;"));
  EXPECT_FALSE(contains(page, "<script"));
  EXPECT_TRUE(contains(page, R"(<path class="fault" d="M1 1h22v22h-22z"/>)"));
  EXPECT_TRUE(contains(page, R"(<text x="204" y="12" class="given">5</text>)"));
}

TEST_F(Validate, CrossChecksWithASecondEngine) {
  EXPECT_EQ(shell("bitdoku validate --cross-check dlx", planted_file()).out,
            shell("bitdoku validate", planted_file()).out);
}

TEST_F(Validate, NeverCrossChecksAnEngineWithItself) {
  const std::string small = " 1.343.122.434.21";
  for (const std::string& arguments :
       {"bitslice " + kUniquePuzzle, "propagate --engine propagate" + small,
        "dlx --engine dlx" + small}) {
    const Result result = shell("bitdoku validate --cross-check " + arguments);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_TRUE(contains(result.err, "needs another engine"));
  }
  EXPECT_EQ(shell("bitdoku validate --cross-check propagate " + kUniquePuzzle).exit_code, 0);
}

TEST(CrossCheck, CatchesAWrongStatusAndAWrongSolution) {
  Batch batch;
  batch.puzzles.assign(3, grid_from_string(kMultiplePuzzle));
  batch.kinds.assign(3, RecordKind::kClassic);
  SolveJob({}, {2, Wanted::kSmallestSolution}).run(batch);
  batch.statuses[1] = Status::kUnique;
  batch.solutions[2] = grid_from_string(kUniqueSolution);

  std::vector<Finding> findings;
  CrossCheck({}, EngineKind::kDlx, 0).run(batch, findings);
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_EQ(findings[0].detail, "dlx says multiple, not unique");
  EXPECT_EQ(findings[1].record, 2U);
  EXPECT_EQ(findings[1].kind, FindingKind::kEnginesDisagree);
}

}  // namespace
}  // namespace bitdoku::test
