// analyze, explain, generate and minimize, and the bundled datasets.
#include "cli/program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using Lines = std::vector<std::string>;

const std::string kFourByFour = "1.3..4.22.4..3.1";

// Unique, with r1c1 and r9c9 blank.
const std::string kTwoBlanks = '.' + kUniqueSolution.substr(1, 79) + '.';

// Ends as kTwoBlanks, after one record of each kind that is not unique.
const std::string kOneOfEachStatus = kMultiplePuzzle + '\n' + kUnsolvablePuzzle + '\n' +
                                     kConflictPuzzle + "\njunk\n" + kTwoBlanks + '\n';

class Analyze : public ProgramTest {};
class Explain : public ProgramTest {};
class Generate : public ProgramTest {};
class Minimize : public ProgramTest {};

TEST_F(Analyze, WritesItsDefaultColumns) {
  const Result result = shell("bitdoku analyze " + kTwoBlanks);
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.lines(), (Lines{"puzzle,status,clues,symmetry,minimal",
                                   kTwoBlanks + ",unique,79,both-diagonals,false"}));
}

TEST_F(Analyze, LeavesEmptyWhatDoesNotApply) {
  const Result result = shell(
      "bitdoku analyze --no-header --columns status,clues,minimal,redundant,technique,rating,depth",
      kOneOfEachStatus);
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.lines(), (Lines{"multiple,24,,,,,", "unsolvable,26,,,,,", "conflict,2,,,,,",
                                   "malformed,,,,,,", "unique,79,false,79,naked-single,1,0"}));
  EXPECT_EQ(shell("bitdoku analyze --to line", kOneOfEachStatus).lines(),
            (Lines{"multiple", "unsolvable", "conflict", "malformed", "1"}));
}

TEST_F(Analyze, GivesEachColumnAloneAsAmongTheOthers) {
  write("in.txt",
        shell("bitdoku generate -n 20 --symmetry diagonal --to line").out + kOneOfEachStatus);
  const std::string names =
      "status,solution,clues,symmetry,minimal,redundant,technique,rating,depth,minlex,"
      "automorphisms,solution_minlex";
  write("all.csv", shell("bitdoku analyze in.txt --columns record," + names).out);
  int field = 1;
  for (const std::string& name : split(names, ',')) {
    const Result alone =
        shell("bitdoku analyze in.txt -j3 --batch-size 4 --columns record," + name);
    EXPECT_EQ(alone.lines().size(), 26U) << name;
    EXPECT_EQ(alone.out, shell("cut -d, -f1," + std::to_string(++field) + " all.csv").out) << name;
  }
}

TEST_F(Analyze, SolvesNothingUnlessAColumnNeedsIt) {
  const Result result =
      shell("bitdoku analyze --columns clues,symmetry,minlex " + kUnsolvablePuzzle);
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_FALSE(contains(result.err, "unsolvable"));
}

TEST_F(Analyze, SaysWhichColumnsAreOnlyForClassicPuzzles) {
  const Result result =
      shell("bitdoku analyze --no-header --columns status,clues,symmetry,minimal,rating,minlex",
            kFourByFour + '\n');
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, "unique,8,both-diagonals,false,,\n");
  EXPECT_TRUE(
      contains(result.err, "classic 9x9 puzzles, so left empty in 1 of 1 rows: rating, minlex"));
}

TEST_F(Analyze, MatchesTheReferenceAnswers) {
  const auto folder = reference_file("");
  if (!folder) GTEST_SKIP() << "no reference data";
  const auto run = [&](const std::string& script) {
    const Result result = shell("cd '" + *folder + "' && " + script);
    EXPECT_EQ(result.exit_code, 0) << script << '\n' << result.out << result.err;
    return result.out;
  };
  const auto expect_fields = [&](const std::string& file, const std::string& columns,
                                 const std::string& fields) {
    const std::string rows = "tail -n +2 answers/" + file;
    EXPECT_EQ(
        run(rows + " | cut -f1 | bitdoku analyze --no-header --delimiter tab --columns " + columns),
        run(rows + " | cut -f" + fields));
  };
  expect_fields("symmetry.tsv", "symmetry,redundant", "2,3");
  expect_fields("minlex.tsv", "minlex,solution_minlex", "3,5");
  expect_fields("automorphisms.tsv", "automorphisms,minlex", "2,3");
  expect_fields("high-clue-minimal.tsv", "clues,solution", "2,3");

  const auto tally = [&](const std::string& file, const std::string& column) {
    return run("bitdoku analyze --to line --columns " + column + ' ' + file + " | uniq -c | xargs");
  };
  EXPECT_EQ(tally("answers/high-clue-minimal.tsv", "minimal"), "8 true\n");
  EXPECT_EQ(tally("corpora/17clue.txt", "minimal"), "49151 true\n");
  EXPECT_EQ(tally("formats/trailing-ratings.txt", "depth"), "200 2\n");
}

TEST_F(Analyze, SharesMinimalityWithValidate) {
  write("in.txt",
        shell("bitdoku generate -n 3 --to line").out + kTwoBlanks + '\n' + kMultiplePuzzle + '\n');
  const Result result = shell("bitdoku validate in.txt --require minimal --allow multiple");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(result.lines(), (Lines{"file,line,record,finding,detail",
                                   "in.txt,4,4,not-minimal,the puzzle stays unique without r1c2"}));
  EXPECT_EQ(shell("head -3 in.txt | bitdoku validate --require minimal").exit_code, 0);
  EXPECT_EQ(shell("head -4 in.txt | bitdoku validate").exit_code, 0);
}

TEST_F(Explain, GivesNumberedStepsOrTheReasonForNone) {
  const Result result = shell("bitdoku explain", kOneOfEachStatus);
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(
      contains(result.out, "No steps (multiple): it has more than one solution\n\n<stdin>:2\n"));
  EXPECT_TRUE(contains(result.out,
                       "  1. Naked single: r1c1 can only be 3.\n"
                       "  2. Naked single: r9c9 can only be 7.\n"
                       "Solution: " +
                           kUniqueSolution + "\nRating: 1 (naked-single)\n"));
}

TEST_F(Explain, WritesJson) {
  const std::string puzzle = '.' + kUniqueSolution.substr(1);
  const std::string row =
      R"({"puzzle":")" + puzzle + R"(","status":"unique","solution":")" + kUniqueSolution +
      R"(","technique":"naked-single","rating":1,"depth":0,"steps":[{"technique":"naked-single",)"
      R"("cells":["r1c1"],"digits":[3],"units":[],"placed":[{"cell":"r1c1","digit":3}],)"
      R"("removed":[],"text":"Naked single: r1c1 can only be 3."}]})";
  EXPECT_EQ(shell("bitdoku explain --to json " + puzzle).out, "[\n" + row + "\n]\n");
  EXPECT_EQ(shell("bitdoku explain -o out.jsonl " + puzzle + " && cat out.jsonl").out, row + '\n');

  // Our own JSON reader is strict, and these steps include eliminations and trials.
  const Result read_back = shell(
      "bitdoku generate -n 20 --rating 3-14 | bitdoku explain --to jsonl | tee steps.jsonl |"
      "bitdoku count --puzzle-field puzzle --to line | uniq -c | xargs");
  EXPECT_EQ(read_back.out, "20 1\n");
  EXPECT_TRUE(contains(read("steps.jsonl"), R"("depth":1,"chain":[{"cell":"r)"));
}

TEST_F(Explain, RefusesOtherSizes) {
  const Result result = shell("bitdoku explain", kFourByFour + '\n');
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_TRUE(contains(result.err, "<stdin>:1: explain takes only classic 9x9 puzzles"));
}

TEST_F(Generate, IsTheSameHoweverItIsRun) {
  for (const std::string request : {"", " --symmetry rotate180 --clues 24-29 --rating 2-y-wing"}) {
    const std::string command =
        "bitdoku generate --seed 9 --columns record,puzzle,solution" + request;
    const Result expected = shell(command + " -n 100 -j 1");
    ASSERT_EQ(expected.lines().size(), 101U);
    EXPECT_TRUE(expected.lines().back().starts_with("100,"));
    for (const std::string way : {" -j 2 --batch-size 30", " -j 8 --isa portable"}) {
      EXPECT_EQ(shell(command + way + " -n 100").out, expected.out) << way;
    }
    const std::string first_three = shell(command + " -n 3 --engine dlx").out;
    EXPECT_EQ(first_three, shell("head -4", expected.out).out);
  }
  EXPECT_EQ(shell("bitdoku generate -n 0").out, "puzzle,solution\n");
}

TEST_F(Generate, MakesWhatAnalyzeThenFinds) {
  EXPECT_EQ(
      shell("bitdoku generate -n 5 --symmetry left-right --clues 30 --rating locked-candidates |"
            "bitdoku analyze --no-header --columns status,symmetry,clues,rating")
          .lines(),
      Lines(5, "unique,left-right,30,3"));
}

TEST_F(Generate, SaysWhyItCannot) {
  for (const auto& [request, message] : std::vector<std::pair<std::string, std::string>>{
           {"--clues 16", "no puzzle with under 17 clues"},
           {"--clues 20-", "--clues: \"20-\" is not like 24 or 22-26"},
           {"--rating jellyfish", "the ratings from 0 up are none, naked-single"},
           {"--clues 17 --attempts 200", "gave up after 0 of 1 puzzles: 200 attempts in a row"}}) {
    const Result result = shell("bitdoku generate -o out.csv " + request);
    EXPECT_EQ(result.exit_code, 2) << request;
    EXPECT_TRUE(contains(result.err, message));
    EXPECT_EQ(shell("test -e out.csv").exit_code, 1);
  }
}

TEST_F(Generate, GivesUpAtTheSamePuzzleHoweverItIsRun) {
  const std::string command = "bitdoku generate -n 500 --clues 25 --attempts 12 --to line";
  const Result expected = shell(command + " -j 1");
  EXPECT_EQ(expected.exit_code, 2);
  EXPECT_GT(expected.lines().size(), 5U);
  const Result other = shell(command + " -j 4 --batch-size 17");
  EXPECT_EQ(other.out, expected.out);
  EXPECT_EQ(other.err, expected.err);
}

TEST_F(Generate, StillMakesTheBundledDatasets) {
  const Result result =
      shell("root='" BITDOKU_SOURCE_FOLDER
            "'\n"
            "QUICK=1 BITDOKU=bitdoku \"$root/scripts/make-datasets.sh\" made &&"
            "diff -rq -x README.md -x clues18.txt -x rating15.txt made \"$root/datasets\"");
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST_F(Generate, TheMinedDatasetsAreWhatTheySay) {
  const std::string analyze = "cd '" BITDOKU_SOURCE_FOLDER "/datasets' && bitdoku dedupe ";
  EXPECT_EQ(
      shell(analyze + "clues18.txt | bitdoku analyze --to line --columns clues,status").lines(),
      Lines(100, "18 unique"));
  EXPECT_EQ(shell(analyze + "rating15.txt | bitdoku analyze --to line --columns rating").lines(),
            Lines(100, "15"));
}

TEST_F(Minimize, GivesMinimalPuzzlesWithTheSameSolutions) {
  write("in.csv", shell("bitdoku generate -n 50 --clues 40-81").out);
  const std::string minimized = shell("bitdoku minimize in.csv -j 1").out;
  EXPECT_EQ(shell("bitdoku analyze --to line --columns minimal", minimized).lines(),
            Lines(50, "true"));
  EXPECT_EQ(shell("bitdoku solve --columns solution", minimized).out,
            shell("cut -d, -f2 in.csv").out);
  EXPECT_EQ(shell("bitdoku minimize in.csv -j 3 --batch-size 7").out, minimized);
  EXPECT_EQ(shell("bitdoku minimize", minimized).out, minimized);
  EXPECT_NE(shell("bitdoku minimize in.csv --seed 1").out, minimized);
}

TEST_F(Minimize, KeepsARowForWhatItCannotMinimize) {
  const Result result =
      shell("bitdoku minimize --no-header --columns puzzle,status,original", kOneOfEachStatus);
  EXPECT_EQ(result.exit_code, 1);
  ASSERT_EQ(result.lines().size(), 5U);
  EXPECT_EQ(result.lines()[0], ",multiple," + kMultiplePuzzle);
  EXPECT_EQ(result.lines()[3], ",malformed,");
  EXPECT_TRUE(contains(result.err, "<stdin>:1: multiple: it has more than one solution"));
}

}  // namespace
}  // namespace bitdoku::test
