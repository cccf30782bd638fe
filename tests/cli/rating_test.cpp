// The Sudoku Explainer scale in analyze, explain, validate and generate.
#include <algorithm>

#include "cli/program.hpp"
#include "rating/rated_puzzles.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using Lines = std::vector<std::string>;

std::string rated(int er) {
  return std::string(std::ranges::find(kRatedBySerate, er, &Rated::er)->puzzle);
}

const std::string kNested(kEscargot.puzzle);

class Er : public ProgramTest {
 protected:
  // The line and detail of each finding.
  Lines findings(const std::string& input, const std::string& flags) const {
    return shell("bitdoku validate -q --to line --columns line,detail " + flags, input).lines();
  }
};

TEST_F(Er, IsAColumnOfAnalyze) {
  const std::string input = rated(12) + '\n' + rated(20) + '\n' + kMultiplePuzzle + '\n' +
                            rated(90) + "\njunk\n" + kUniqueSolution + '\n';
  EXPECT_EQ(shell("bitdoku analyze --columns er,ep,ed,grade", input).lines(),
            (Lines{"er,ep,ed,grade", "1.2,1.2,1.2,easy", "2.0,1.2,1.2,medium", ",,,",
                   "9.0,1.2,1.2,extreme", ",,,", "0.0,0.0,0.0,easy"}));
  EXPECT_EQ(shell("bitdoku analyze --to jsonl --columns er,grade " + rated(70)).out,
            "{\"er\":7.0,\"grade\":\"diabolical\"}\n");
}

TEST_F(Er, IsEmptyForOtherSizes) {
  const Result result = shell("bitdoku analyze --no-header --columns clues,er 1.3..4.22.4..3.1");
  EXPECT_EQ(result.out, "8,\n");
  EXPECT_TRUE(contains(result.err, "left empty in 1 of 1 rows: er"));
}

TEST_F(Er, IsTheSameForAnyThreadsBatchesAndInstructionSet) {
  std::string input = kNested + '\n';
  for (const Rated& each : kRatedBySerate) input += std::string(each.puzzle) + '\n';
  write("in.txt", input);
  const std::string command = "bitdoku analyze in.txt --columns er,ep,ed ";
  const Result alone = shell(command + "-j 1 --isa portable");
  EXPECT_EQ(alone.lines().size(), kRatedBySerate.size() + 2);
  EXPECT_EQ(shell(command + "-j 4").out, alone.out);
  EXPECT_EQ(shell(command + "-j 3 --batch-size 7").out, alone.out);
}

TEST_F(Er, IsLeftEmptyByATimeout) {
  const std::string hardest(kGoldenNugget.puzzle);
  const Result result =
      shell("bitdoku analyze --no-header --columns er,ed --timeout 0.02 " + hardest);
  EXPECT_EQ(result.out, ",\n");
  EXPECT_TRUE(contains(result.err, "ratings that ran past --timeout, and were left empty: 1"));
  EXPECT_TRUE(contains(shell("bitdoku explain --scale er --timeout 0.02 " + hardest).out,
                       "No steps (undecided)"));
  EXPECT_EQ(findings(hardest + " 11.9\n", "--rating-field er --timeout 0.02"),
            Lines{"1 the timeout ran out on the rating"});
}

TEST_F(Er, IsExplained) {
  const Result text = shell("bitdoku explain --scale er " + rated(66));
  EXPECT_TRUE(contains(text.out, "X-Chain (6.6): (6)r9c6=(6)r9c7-(6)r6c7=(6)r6c4 has a true end."));
  EXPECT_EQ(text.lines().back(), "Rating: ED=6.6/1.2/1.2 (x-chain, diabolical)");
  const Result json = shell("bitdoku explain --scale er --to jsonl " + rated(66));
  EXPECT_TRUE(contains(json.out, R"("technique":"x-chain","er":6.6,"ep":1.2,"ed":1.2,"grade":)"));
  EXPECT_TRUE(contains(json.out, R"("nodes":6,"chains":[[{"cell":"r5c6","digit":6,"on":true,)"));
}

TEST_F(Er, IsCheckedAfterThePuzzle) {
  const std::string puzzle = rated(72);
  std::string input;
  for (const char* after : {" ED=7.2/1.2/1.2", " ED=7.4/1.2/1.2", " # me, ED=7.2/2.0/1.5", "",
                            "\t7.2 1.2 1.2", " 7.2 24 1001", " 126732"}) {
    input += puzzle + after + '\n';
  }
  EXPECT_EQ(
      findings(input, "--rating-field ED"),
      (Lines{"2 the record says ER 7.4 but the puzzle has ER 7.2",
             "3 the record says EP 2.0 and ED 1.5 but the puzzle has EP 1.2 and ED 1.2",
             "4 the record has no rating; the puzzle has ER 7.2",
             "7 \"126732\" is no rating on the Sudoku Explainer scale; the puzzle has ER 7.2"}));
  EXPECT_EQ(findings(input, "--rating-field ED --rating-tolerance 0.2").size(), 3);
  EXPECT_EQ(findings(input, "--rating-field ED --allow rating"), Lines{});
}

TEST_F(Er, IsCheckedInAField) {
  const std::string puzzle = rated(72);
  const std::string table =
      "puzzle;SE;ep;grade\n" + puzzle + ";7,2;1,2;Diabolical\n" + puzzle + ";7;1,5;hard\n";
  EXPECT_EQ(findings(table, "--rating-field se"),
            Lines{"3 the record says ER 7.0 but the puzzle has ER 7.2"});
  EXPECT_EQ(findings(table, "--rating-field ep"),
            Lines{"3 the record says EP 1.5 but the puzzle has EP 1.2"});
  EXPECT_EQ(findings(table, "--rating-field grade"),
            Lines{"3 the record says hard but the puzzle is diabolical, with ER 7.2"});
  const auto object = [&](const std::string& er) {
    return R"({"puzzle":")" + puzzle + R"(","er":)" + er + "}\n";
  };
  EXPECT_EQ(findings(object("7.2") + object("\"7.20\"") + object("null"), "--rating-field er"),
            Lines{"3 the record has no rating; the puzzle has ER 7.2"});

  const Result misspelt = shell("bitdoku validate --rating-field sr", table);
  EXPECT_EQ(misspelt.exit_code, 2);
  EXPECT_TRUE(contains(misspelt.err, "no field \"sr\"; beside the puzzle there is SE, ep, grade"));
}

TEST_F(Er, SelectsGeneratedPuzzles) {
  const std::string columns = " --no-header --columns er,ep,ed,grade";
  const Result made = shell("bitdoku generate -n 20 --er 4.2-4.6" + columns);
  ASSERT_EQ(made.lines().size(), 20);
  for (const std::string& row : made.lines()) EXPECT_TRUE(row >= "4.2" && row < "4.7") << row;
  EXPECT_EQ(shell("bitdoku generate -n 20 --er 4.2-4.6 -j 3 | bitdoku analyze" + columns).out,
            made.out);
  EXPECT_EQ(shell("bitdoku generate -n 3 --grade diabolical --no-header --columns grade").lines(),
            Lines(3, "diabolical"));
}

TEST_F(Er, RefusesARangeThatNoPuzzleIsIn) {
  for (const auto& [flags, cause] : {std::pair{"--er 2.1-2.2", "an ER from 2.1 to 2.2"},
                                     {"--er 8-7", "runs backwards"},
                                     {"--er 12-", "no puzzle is known"},
                                     {"--er hard", "is not like 7.2"},
                                     {"--grade evil", "diabolical"},
                                     {"--er 3 --grade hard", "one or the other"}}) {
    const Result result = shell(std::string("bitdoku generate ") + flags);
    EXPECT_EQ(result.exit_code, 2) << flags;
    EXPECT_TRUE(contains(result.err, cause));
  }
}

}  // namespace
}  // namespace bitdoku::test
