// What is written goes where it was meant to, stays text, and loses nothing without a word.
#include <fmt/core.h>

#include "cli/program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

class Writing : public ProgramTest {
 protected:
  void SetUp() override { write("in.txt", kUniquePuzzle + "\n"); }

  const std::string row = kUniquePuzzle + "," + kUniqueSolution + ",unique\n";
  const std::string table = "puzzle,solution,status\n" + row;
};

TEST_F(Writing, NoFileTakesThePlaceOfAClosedStandardStream) {
  write("bad.txt", kUniquePuzzle + "\n123\n");
  EXPECT_EQ(shell("bitdoku solve bad.txt -o out.csv 2>&-").exit_code, 1);
  EXPECT_EQ(read("out.csv"), table + ",,malformed\n");
  EXPECT_EQ(shell("bitdoku solve in.txt --report r.json >&-").exit_code, 2);
  EXPECT_EQ(shell("bitdoku solve -o never.csv <&-").exit_code, 2);
  EXPECT_EQ(shell("ls r.json || ls never.csv").out, "");
}

TEST_F(Writing, AnyNameForADescriptorWritesInLineWithTheShell) {
  for (const std::string name : {"/dev/fd/1", "/dev/stderr", "/proc/self/fd/1", "link", "fds/2"}) {
    shell(
        "ln -sf /dev/stdout link; ln -sfn /dev/fd fds; { echo before; bitdoku solve -q in.txt -o " +
        name + "; echo after; } >log 2>&1");
    EXPECT_EQ(read("log"), "before\n" + table + "after\n") << name;
  }
}

TEST_F(Writing, CompressedBytesDoNotDependOnThreadsOrBatches) {
  for (const std::string extension : {"gz", "zst"}) {
    const Result result = shell(fmt::format(
        "set -e; make() {{ bitdoku shuffle -q in.txt --copies 9000 --seed 1 \"$@\"; }}\n"
        "make -o plain.csv; make -j1 -o a.csv.{0}; make -j3 --batch-size 100 -o b.csv.{0}\n"
        "cmp a.csv.{0} b.csv.{0}; bitdoku solve -q -j3 --batch-size 100 a.csv.{0} -o c.csv.{0}\n"
        "bitdoku solve -q -j1 plain.csv -o d.csv.{0}; cmp c.csv.{0} d.csv.{0}",
        extension));
    EXPECT_EQ(result.exit_code, 0) << result.err << result.out;
  }
}

TEST_F(Writing, ARowIsNeverAnEmptyLine) {
  write("two.txt", kUnsolvablePuzzle + "\n" + kUniquePuzzle + "\n");
  EXPECT_EQ(shell("bitdoku solve two.txt --columns solution").out,
            "solution\n\"\"\n" + kUniqueSolution + "\n");
}

TEST_F(Writing, RulesReadBackOrAreSaidToBeLeftOut) {
  write("killer.json",
        fmt::format(R"({{"puzzle": "{}", "cages": [{{"cells": ["r1c1"], "sum": {}}}]}})",
                    kUniquePuzzle, kUniqueSolution[0]));
  const std::string note = "without their cages, regions or other rules: 1";
  for (const std::string options : {"", "--to grid", "--to jsonl", "--keep --to grid"}) {
    EXPECT_TRUE(contains(shell("bitdoku solve killer.json " + options).err, note)) << options;
  }
  EXPECT_FALSE(contains(shell("bitdoku solve killer.json --to line").err, note));
  const Result kept = shell("bitdoku solve killer.json --keep --to jsonl");
  EXPECT_FALSE(contains(kept.err, note));
  EXPECT_TRUE(contains(shell("bitdoku solve", kept.out).err, note));
  for (const std::string options : {"--keep", "--columns puzzle,rules"}) {
    const Result table = shell("bitdoku solve killer.json " + options);
    EXPECT_FALSE(contains(table.err, note));
    EXPECT_EQ(shell("bitdoku solve --columns rules", table.out).out,
              shell("bitdoku solve killer.json --columns rules").out);
  }
}

TEST_F(Writing, RulesInAnOptionHoldForEveryPuzzle) {
  const std::string count = "bitdoku count --to line ................ --rules ";
  EXPECT_EQ(shell(count + "diagonals").out, "48\n");
  EXPECT_EQ(shell(count + R"('{"cages": [{"cells": ["r1c1"], "sum": 1}]}')").out, "72\n");
  EXPECT_EQ(shell(count + "latin").out, "576\n");
  expect_refusal(count + "anti-rook", "the constraint 'anti-rook' is not supported");
}

TEST_F(Writing, NumpyFilesReadBack) {
  for (const std::string kind :
       {"", "--box 2x3", "--box 2x3 --variant killer", "--variant jigsaw"}) {
    const std::string generate = "bitdoku generate -q -n 9 " + kind;
    const std::string show = " --columns puzzle,solution,rules";
    EXPECT_EQ(shell(generate +
                    " -o a.npz; bitdoku dedupe --by exact a.npz -o b.npz; bitdoku validate b.npz "
                    ">&2 && bitdoku solve b.npz" +
                    show)
                  .out,
              shell(generate + " | bitdoku solve" + show).out)
        << kind;
  }
  EXPECT_EQ(shell("bitdoku generate -n 81 -o a.npy; bitdoku solve a.npy --shard 3/3 --to line").out,
            shell("bitdoku generate -n 81 | bitdoku solve --to line | tail -n 27").out);
  expect_refusal("head -c 1000 a.npy > cut.npy; bitdoku solve cut.npy",
                 "cut.npy: the array is cut short");
  expect_refusal("bitdoku solve a.npy --columns puzzle,status -o b.npy", "several go into .npz");
  expect_refusal("bitdoku dedupe a.npy -o b.csv", "NumPy arrays go to");
}

TEST_F(Writing, ANameThatPromisesAnotherFormatGetsANote) {
  for (const std::string name : {"book.pdf", "a.HTML", "a.xlsx", "a.sdk.gz"}) {
    const Result result = shell("bitdoku solve -q in.txt -o " + name);
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_TRUE(contains(result.err, name + ": this is written as CSV"));
  }
  for (const std::string name : {"a", "a.csv.gz", "a.jsonl", "part.007", "a.sdk --to grid"}) {
    EXPECT_EQ(shell("bitdoku solve -q in.txt -o " + name).err, "") << name;
  }
}

TEST_F(Writing, NoControlCharacterReachesATerminal) {
  write("a\x1b\a\xc2\x9b.txt", kUniquePuzzle + "\n12\xc2\x9b\n");
  for (const std::string command :
       {"overlap a*.txt in.txt --to jsonl", "validate a*.txt --to jsonl",
        "solve a*.txt --columns file --to grid", "sniff a*.txt"}) {
    const Result result = shell("bitdoku " + command);
    const std::string shown = result.out + result.err;
    EXPECT_EQ(shown.find_first_of("\x1b\a\x9b"), std::string::npos) << command;
    EXPECT_TRUE(contains(shown, "9b.txt"));
  }
}

TEST_F(Writing, AGridIsNoFormula) {
  const std::string blank_first = "." + kUniqueSolution.substr(1);
  const std::string rest = kUniqueSolution.substr(1) + "\n";
  const std::string solve = "bitdoku solve -q --no-header --columns puzzle ";
  EXPECT_EQ(shell(solve + "--blank = " + blank_first).out, "'=" + rest);
  EXPECT_EQ(shell(solve + "--blank = --no-formula-guard " + blank_first).out, "=" + rest);
  EXPECT_EQ(shell(solve + "--blank - " + blank_first).out, "-" + rest);
  EXPECT_EQ(shell(solve + "--symbols '=@ab'", "=@abab=@@=baba@.\n").out, "'=@abab=@@=baba@.\n");
}

TEST_F(Writing, KeptFieldsFindTheirColumnsInAnyOrder) {
  const std::string start = R"({"puzzle":")" + kUniquePuzzle + "\"";
  write("in.jsonl", start + R"(,"a":1,"status":"x","b":"=\\"})" + "\n" + start +
                        R"(,"b":[2],"input_status":3,"a":"\u009b"})" + "\n");
  EXPECT_EQ(
      shell("bitdoku solve -q in.jsonl --keep --columns status --to jsonl").lines(),
      (std::vector<std::string>{R"({"status":"unique","a":1,"input_status":"x","b":"=\\"})",
                                R"({"status":"unique","a":"\u009b","input_status":null,"b":[2],)"
                                R"("input_input_status":3})"}));
}

TEST_F(Writing, TheNamesOfRepeatedColumnsStayShort) {
  std::string header = "puzzle";
  std::string values;
  for (int column = 0; column < 3000; ++column) {
    header += ",k";
    values += ",v" + std::to_string(column);
  }
  write("wide.csv", header + "\n" + kUniquePuzzle + values + "\n");
  const std::vector<std::string> lines = shell("bitdoku solve wide.csv --keep").lines();
  ASSERT_EQ(lines.size(), 2);
  EXPECT_TRUE(lines[0].starts_with("puzzle,solution,status,k,k_3,k_4,"));
  EXPECT_TRUE(lines[0].ends_with(",k_3001"));
  EXPECT_TRUE(lines[1].ends_with("unique" + values));
}

TEST_F(Writing, MembersKeepTheirNamesAndTheSkippedAreCounted) {
  std::string lines;
  for (int line = 0; line < 3000; ++line) lines += kMultiplePuzzle + "\n";
  write("many.txt", lines);
  const Result result = shell(
      "mkdir set; cp in.txt set/a; cp many.txt set/b; cp in.txt set/c; touch set/.{1..7}\n"
      "tar --sort=name -czf set.tgz -C set .; bitdoku overlap set.tgz set --report r.json "
      "--columns file,first_file | uniq");
  EXPECT_EQ(result.out, "file,first_file\nset/a,set.tgz/a\nset/b,set.tgz/b\nset/c,set.tgz/a\n");
  EXPECT_TRUE(contains(result.err, "set.tgz/.1: skipped, as it is hidden"));
  EXPECT_TRUE(contains(result.err, "and 9 more files skipped"));
  EXPECT_TRUE(contains(read("r.json"), "\"member\""));
}

TEST_F(Writing, RulesComeBackOrTheirLossIsNoted) {
  const std::string generate = "bitdoku generate -n 3 --box 2x2 --variant kropki ";
  EXPECT_TRUE(contains(shell(generate + "-q --to grid | bitdoku validate").err, "3 unique; no f"));
  EXPECT_TRUE(contains(shell(generate + "-o a.npy").err, "written without their"));
  EXPECT_TRUE(contains(shell("bitdoku generate --box 3x2 --to line").err, "written without their"));
  const Result sniffed = shell(generate + "-q -o a.csv && bitdoku sniff a.csv");
  EXPECT_TRUE(contains(sniffed.out, "--box 2x2 --solution-field solution"));
}

TEST_F(Writing, TheSummaryCountsWhatWasSkipped) {
  const Result result = shell("bitdoku solve", "puzzle,id\n" + kUniquePuzzle + ",1\n,\n# note\n");
  EXPECT_TRUE(contains(result.err, "1 unique; skipped 1 comment, 1 empty_row"));
}

TEST_F(Writing, SortedRowsNameTheirMembers) {
  const Result result = shell(
      "mkdir set && bitdoku generate --clues 40 -o set/a.txt && bitdoku generate -o set/b.txt &&"
      "bitdoku filter set --sort clues --columns file --no-header");
  EXPECT_EQ(result.out, "set/b.txt\nset/a.txt\n");
}

TEST_F(Writing, LongKeptFieldsAreWrittenAPageAtATime) {
  write("a.csv", "puzzle,note\n" + std::string(16, '.') + "," + std::string(100000, 'n') + "\n");
  for (const std::string command : {"solve --all", "shuffle --copies 288"}) {
    const std::string run = "bitdoku " + command + " a.csv --box 2x2 --columns solution ";
    EXPECT_EQ(shell(run + "--keep | cut -d, -f1").out, shell(run).out);
    EXPECT_EQ(shell(run).lines().size(), 289);
  }
}

TEST_F(Writing, KeptRulesReadBack) {
  // The regions of a jigsaw stand in f-puzzles' cells.
  std::string rows;
  for (const char* regions : {"0001", "2011", "2231", "2333"}) {
    for (int cell = 0; cell < 4; ++cell) {
      rows += std::string(cell == 0 ? "[" : ",") + "{\"region\":" + regions[cell] + "}";
    }
    rows += "],";
  }
  rows.pop_back();
  write("a.json", R"({"size":4,"solution":[],"antiking":false,"grid":[)" + rows + "]}");
  const std::string rules = "bitdoku solve --columns rules ";
  EXPECT_TRUE(contains(shell(rules + "a.json").out, "regions"));
  EXPECT_EQ(shell("bitdoku solve a.json --keep --to jsonl | " + rules).out,
            shell(rules + "a.json").out);
}

}  // namespace
}  // namespace bitdoku::test
