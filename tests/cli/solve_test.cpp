// solve and count, and the options that every command shares.
#include <fmt/core.h>

#include <algorithm>

#include "bitslice/kernel.hpp"
#include "cli/program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;

using Solve = ProgramTest;
using Count = ProgramTest;
using Formats = ProgramTest;

const std::string kEmptyGrid(kCells, '.');
const std::string kEveryVerdict = kUniquePuzzle + '\n' + kMultiplePuzzle + '\n' +
                                  kUnsolvablePuzzle + '\n' + kConflictPuzzle + '\n' +
                                  kUniquePuzzle.substr(1) + '\n' + kUniquePuzzle + '\n';

TEST_F(Solve, GivesEveryRecordItsRowAndNamesTheBadOnes) {
  write("in.txt", kEveryVerdict);
  const Result result = shell("bitdoku solve in.txt");
  EXPECT_EQ(result.exit_code, 1);
  const std::string unique = kUniquePuzzle + ',' + kUniqueSolution + ",unique";
  EXPECT_EQ(result.lines(),
            (std::vector<std::string>{"puzzle,solution,status", unique,
                                      kMultiplePuzzle + ',' + kMultipleSmallest + ",multiple",
                                      kUnsolvablePuzzle + ",,unsolvable",
                                      kConflictPuzzle + ",,conflict", ",,malformed", unique}));
  EXPECT_TRUE(contains(result.err, "in.txt:4: conflict: r1c1 and r1c9 are both 5 in row 1"));
  EXPECT_TRUE(contains(result.err, "in.txt:5: malformed: "));
  EXPECT_TRUE(
      contains(result.err, ": 2 unique, 1 multiple, 1 unsolvable, 1 conflict, 1 malformed\n"));
}

TEST_F(Solve, SaysSoIfAHeadingNamesAVariantThatWouldExplainTheVerdicts) {
  ASSERT_EQ(shell("bitdoku generate -n 3 --variant diagonal --to line -o x.txt").exit_code, 0);
  for (const std::string heading :
       {"# variant: diagonal\n", "Diagonal Sudoku\n", "# Both diagonals count, too\npuzzle\n"}) {
    SCOPED_TRACE(heading);
    write("in.txt", "# Three puzzles\n" + heading + read("x.txt"));
    const Result bare = shell("bitdoku solve -q in.txt");
    EXPECT_EQ(bare.exit_code, 1);
    EXPECT_TRUE(contains(bare.err, "in.txt: its puzzles may be variants (see --rules): line 2 "));
    EXPECT_TRUE(contains(bare.err, "pass --diagonals"));
    const Result advised = shell("bitdoku solve -q --diagonals in.txt");
    EXPECT_EQ(advised.exit_code, 0);
    EXPECT_EQ(advised.err, "");
  }
}

TEST_F(Solve, RaisesNoAlarmOverAHeadingOfClassicPuzzles) {
  for (const std::string& text : {"Killer puzzles, the hardest\n" + kUniquePuzzle,
                                  "# With diagonal symmetry\n" + kMultiplePuzzle,
                                  "puzzle,is_diagonal\n" + kMultiplePuzzle + ",false"}) {
    const Result result = shell("bitdoku solve -q", text + "\n");
    EXPECT_EQ(result.exit_code, 0) << text;
    EXPECT_EQ(result.err, "");
  }
}

TEST_F(Solve, NamesTheFirstFewBadRecordsAndCountsTheRest) {
  const Result result =
      shell("for n in {1..12}; do echo " + kConflictPuzzle + "; done | bitdoku solve -q");
  const std::vector<std::string> messages = split(result.err);
  ASSERT_EQ(messages.size(), 6U);
  EXPECT_TRUE(messages[4].starts_with("<stdin>:5: conflict"));
  EXPECT_EQ(messages[5], "... and 7 more conflict");
}

TEST_F(Solve, TakesAPuzzleAsAnArgumentAndSeveralSolutionsAreNoFault) {
  const Result result = shell("bitdoku solve -q --to line " + kMultiplePuzzle);
  EXPECT_EQ(result.out, kMultipleSmallest + '\n');
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.exit_code, 0);
}

TEST_F(Solve, FirstDoesNotClaimUniqueness) {
  EXPECT_EQ(shell("bitdoku solve --first --no-header " + kUniquePuzzle).out,
            kUniquePuzzle + ',' + kUniqueSolution + ",solved\n");
}

TEST_F(Solve, AllListsTheSmallestSolutionsAscending) {
  const std::vector<std::string> all =
      shell("bitdoku solve --all --to line", kEveryVerdict).lines();
  ASSERT_EQ(all.size(), kMultipleCount + 5U);
  const std::vector<std::string> several(all.begin() + 1, all.end() - 4);
  EXPECT_EQ(several[0], kMultipleSmallest);
  EXPECT_EQ(std::adjacent_find(several.begin(), several.end(), std::greater_equal()),
            several.end());
  for (const std::string& solution : several) {
    EXPECT_TRUE(solves(grid_from_string(kMultiplePuzzle), grid_from_string(solution)));
  }
  EXPECT_EQ(shell("bitdoku solve --all --limit 3 --to line", kEveryVerdict).lines(),
            (std::vector<std::string>{kUniqueSolution, several[0], several[1], several[2],
                                      "unsolvable", "conflict", "malformed", kUniqueSolution}));
}

TEST_F(Solve, AllStreamsMoreSolutionsThanAPageHolds) {
  const Result result = shell("bitdoku solve --all --limit 40000 --to line " + kEmptyGrid +
                              " > all && LC_ALL=C sort -cu all && wc -l < all");
  EXPECT_EQ(result.out, "40000\n") << result.err;
}

TEST_F(Solve, GivesTheSameBytesForAnyFormatThreadsBatchSizeInstructionSetAndEngine) {
  Random random(7);
  std::string lines;
  std::string csv = "id,puzzle\n";
  std::string json_lines;
  std::string json = "[";
  for (int index = 0; index < 700; ++index) {
    const std::string puzzle = to_string(index % 9 == 0 ? random_sparse(random, 40)
                                                        : random_solvable(random, 34 + index % 20));
    lines += puzzle + '\n';
    csv += fmt::format("{},{}\n", index, puzzle);
    json_lines += fmt::format("{{\"puzzle\": \"{}\"}}\n", puzzle);
    json += fmt::format("{}\"{}\"", index == 0 ? "" : ",", puzzle);
  }
  write("line", lines);
  write("csv", csv);
  write("jsonl", json_lines);
  write("json", json + ']');

  const Result reference = shell("bitdoku solve --engine backtrack line");
  ASSERT_EQ(reference.lines().size(), 701U);
  std::vector<std::string> ways = {"csv -j 1",
                                   "jsonl -j 2",
                                   "json -j 8",
                                   "-j 8 --batch-size 1 line",
                                   "--batch-size 257 < csv",
                                   "--engine dlx line"};
  for (const Isa isa : supported_isas()) ways.push_back(fmt::format("--isa {} line", name_of(isa)));
  for (const std::string& way : ways)
    EXPECT_TRUE(shell("bitdoku solve " + way).out == reference.out) << way;
}

// The next line is sent only once the last is answered, so a program that waited would never
// finish.
TEST_F(Solve, AnswersEachLineOfASlowPipeAtOnce) {
  for (const int threads : {1, 2, 8}) {
    const Result result = shell(fmt::format(R"(
      coproc bitdoku solve -q -j {} --to line
      for n in 1 2 3; do
        echo {} >&"${{COPROC[1]}}"
        read -r -t 60 answer <&"${{COPROC[0]}}" && echo "$answer"
      done)",
                                            threads, kUniquePuzzle));
    EXPECT_EQ(result.lines(), std::vector(3, kUniqueSolution));
  }
}

TEST_F(Solve, ReportsStagesAndShowsThemOnRequest) {
  const Result result =
      shell("bitdoku solve -j 2 --isa portable --stats --report r.json", kEveryVerdict);
  const std::string report = read("r.json");
  for (const char* part : {R"("schema": 1,)", R"("records": 6,)", R"("unique": 2,)",
                           R"("threads": 2,)", R"("isa": "portable")"}) {
    EXPECT_TRUE(contains(report, part));
  }
  for (const std::string stage : {"read", "parse", "solve", "format", "write"}) {
    EXPECT_TRUE(contains(report, R"("name": ")" + stage));
    EXPECT_TRUE(contains(result.err, '\n' + stage + ' '));
  }
}

TEST_F(Solve, RefusesWrongUsageByName) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"slove", "no command \"slove\""},
           {"solve --fast", "--fast"},
           {"solve -j 0", "--threads: \"0\" is not a whole number from 1"},
           {"count --limit -1", "--limit"},
           {"solve --limit 2", "--limit goes with --all"},
           {"solve --first --all", "either --first or --all"},
           {"solve --timeout nan", "not a number above 0"},
           {"solve --to yaml", "not one of csv, jsonl"},
           {"solve --columns puzzle,answer", "no column \"answer\""},
           {"solve --blank 5", "--blank"},
           {"solve --shard 3/2", "--shard"},
           {"solve --shard 1/2 --to json", "--to jsonl"}}) {
    const Result result = shell("bitdoku " + arguments, kUniquePuzzle);
    EXPECT_EQ(result.exit_code, 2) << arguments;
    EXPECT_EQ(result.out, "") << arguments;
    EXPECT_TRUE(contains(result.err, message));
  }
}

TEST_F(Solve, HasHelpWithExamplesAndAVersion) {
  EXPECT_TRUE(contains(shell("bitdoku solve --help").out, "Examples:\n  bitdoku solve"));
  EXPECT_TRUE(shell("bitdoku --version").out.starts_with("bitdoku 0."));
  EXPECT_EQ(shell("bitdoku").exit_code, 2);
}

TEST_F(Count, IsExactOnlyBelowTheLimit) {
  const std::string command = "bitdoku count --no-header --columns count,exact,status --limit ";
  EXPECT_EQ(shell(command + "0", kEveryVerdict).out,
            "1,true,unique\n25,true,multiple\n0,true,unsolvable\n0,true,conflict\n,,malformed\n1,"
            "true,unique\n");
  EXPECT_EQ(shell(command + "25", kMultiplePuzzle).out, "25,false,multiple\n");
  EXPECT_EQ(shell(command + "1", kUniquePuzzle).out, "1,false,solved\n");
}

TEST_F(Count, OfZeroIsNoFault) {
  EXPECT_EQ(shell("bitdoku count " + kUnsolvablePuzzle).exit_code, 0);
}

TEST_F(Count, GivesUpAtTheTimeoutAndGoesOn) {
  for (const std::string engine : {"bitslice", "backtrack"}) {
    const Result result =
        shell("bitdoku count --limit 0 --timeout 0.2 --to line --engine " + engine,
              kEmptyGrid + '\n' + kUniqueSolution + '\n');
    EXPECT_EQ(result.out, "undecided\n1\n");
    EXPECT_EQ(result.exit_code, 1);
  }
}

TEST_F(Formats, SpellsEachFormat) {
  const std::string input = kUniquePuzzle + '\n' + kUnsolvablePuzzle + '\n';
  const std::string command = "bitdoku solve --columns record,solution,status ";
  const std::string first =
      R"({"record":1,"solution":")" + kUniqueSolution + R"(","status":"unique"})";
  const std::string second = R"({"record":2,"solution":null,"status":"unsolvable"})";
  EXPECT_EQ(shell(command + "--to jsonl", input).out, first + '\n' + second + '\n');
  EXPECT_EQ(shell(command + "--to json --batch-size 1", input).out,
            "[\n" + first + ",\n" + second + "\n]\n");
  EXPECT_EQ(shell(command + "--to json").out, "[\n]\n");
  EXPECT_EQ(shell(command + "--delimiter ';'").out, "record;solution;status\n");
  EXPECT_TRUE(contains(shell("bitdoku solve --to grid --blank _", input).out,
                       "# status: unique\n"
                       "# puzzle                  # solution\n"
                       "_ _ _ | _ 9 _ | 2 _ _     3 6 5 | 8 9 7 | 2 4 1\n"
                       "_ 8 _ | _ _ _ | _ _ _     7 8 4 | 1 3 2 | 5 9 6\n"
                       "_ 2 9 | 4 5 _ | _ _ 3     1 2 9 | 4 5 6 | 8 7 3\n"
                       "------+-------+------     ------+-------+------\n"));
}

TEST_F(Formats, PicksFormatAndCompressionByExtensionAndReadsThemBack) {
  write("in", kUniquePuzzle + '\n' + kMultiplePuzzle + '\n');
  const std::string expected = shell("bitdoku solve in").out;
  for (const auto& [name, start] :
       std::vector<std::pair<std::string, std::string>>{{"o.tsv", "puzzle\t"},
                                                        {"o.JSON", "[\n{"},
                                                        {"o.jsonl", "{"},
                                                        {"o.csv.gz", "\x1f\x8b"},
                                                        {"o.json.zst", "\x28\xb5\x2f\xfd"}}) {
    EXPECT_EQ(shell(fmt::format("bitdoku solve in -o {0} && bitdoku solve {0}", name)).out,
              expected);
    EXPECT_TRUE(read(name).starts_with(start)) << name;
  }
  EXPECT_EQ(shell("gzip -dc o.csv.gz").out, expected);
}

TEST_F(Formats, KeepsOtherFieldsAsText) {
  write("in.csv",
        "puzzle,status,note\n" + kUniquePuzzle + ",-1.5,\"=HYPERLINK(\"\"x\"\"),\ncaf\xe9\"\n");
  const std::string command = "bitdoku solve in.csv --keep --columns status";
  EXPECT_EQ(shell(command).out,
            "status,input_status,note\nunique,-1.5,\"'=HYPERLINK(\"\"x\"\"),\ncaf\xc3\xa9\"\n");
  EXPECT_TRUE(contains(shell(command + " --no-formula-guard").out, ",\"=HYPERLINK"));
  EXPECT_EQ(shell(command + " --to jsonl").out,
            "{\"status\":\"unique\",\"input_status\":\"-1.5\",\"note\":\"=HYPERLINK(\\\"x\\\"),"
            "\\ncaf\xc3\xa9\"}\n");
}

TEST_F(Formats, NeverDropsAFieldThatOnlyALaterRecordHas) {
  write("in.jsonl",
        fmt::format("{{\"puzzle\":\"{0}\",\"a\":1}}\n{{\"puzzle\":\"{0}\",\"b\":[true]}}\n",
                    kUniquePuzzle));
  EXPECT_EQ(shell("bitdoku solve in.jsonl --keep --columns line --to jsonl").out,
            "{\"line\":1,\"a\":1}\n{\"line\":2,\"a\":null,\"b\":[true]}\n");
  const Result as_csv = shell("bitdoku solve in.jsonl --keep");
  EXPECT_EQ(as_csv.exit_code, 2);
  EXPECT_TRUE(contains(as_csv.err, "in.jsonl:2: --keep has no column for the field \"b\""));
}

TEST_F(Formats, CountsPositionsInEachFile) {
  write("a", "# one\n" + kUniquePuzzle + '\n');
  write("b,c", kUniquePuzzle + "\n\n" + kUniquePuzzle);
  EXPECT_EQ(shell("bitdoku count a b,c --columns file,line,record").out,
            "file,line,record\na,2,1\n\"b,c\",1,1\n\"b,c\",3,2\n");
}

}  // namespace
}  // namespace bitdoku::test
