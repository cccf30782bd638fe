// No test here depends on how fast anything is.
#include <algorithm>

#include "cli/program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

const std::string kBench = "bitdoku bench -q --repeats 2 --min-time 1e-9 ";
const std::string kBenchOnce = kBench + "-j 1 --mode unique ";
const std::string kMixed = kUniquePuzzle + '\n' + kMultiplePuzzle + '\n' + kUnsolvablePuzzle + '\n';

// Of every JSON member with this name, as they are written.
std::vector<std::string> values_of(const std::string& name, const std::string& json) {
  const std::string key = '"' + name + "\": ";
  std::vector<std::string> values;
  for (std::string line : split(json)) {
    const std::size_t at = line.find(key);
    if (at == std::string::npos) continue;
    if (line.ends_with(',')) line.pop_back();
    values.push_back(line.substr(at + key.size()));
  }
  return values;
}

using Values = std::vector<std::string>;

class Bench : public ProgramTest {
 protected:
  void SetUp() override {
    write("one.txt", kUniquePuzzle + '\n');
    write("mixed.txt", kMixed);
  }

  Result with_peer(const std::string& script, const std::string& options = "--mode unique") {
    write("peer.sh", script + '\n');
    return shell(kBench + "-j 1 mixed.txt --to json --peer 'rival=sh peer.sh' " + options);
  }

  Result with_answers(const std::string& answers, const std::string& options = "--mode unique") {
    write("answers", answers);
    return with_peer("cat answers", options);
  }

  static void expect_no_time(const Result& result, const std::string& cause) {
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_TRUE(contains(result.err, "mixed.txt: no time for rival"));
    EXPECT_TRUE(contains(result.err, cause));
    EXPECT_EQ(values_of("failure", result.out).size(), 1U);
    EXPECT_EQ(values_of("time_ratio", result.out).size(), 2U);  // ours, in and out of process
  }

  // Runs again beside a baseline in which every time is `seconds`.
  Result against_baseline(const std::string& seconds, const std::string& spread,
                          const std::string& arguments) {
    return shell(kBenchOnce + R"(one.txt --to json | sed -E 's/("median_seconds": )[^,]*/\1)" +
                 seconds + R"(/; s/("spread": )[^,]*/\1)" + spread + "/' >old.json\n" + kBench +
                 "--baseline old.json " + arguments);
  }
};

TEST_F(Bench, TimesEachCombinationOnceAndKeepsModesApart) {
  const Result result = shell(kBench +
                              "mixed.txt --engine auto,bitslice,dlx --isa portable,portable -j 1,2 "
                              "--mode first,count --to json");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  const Values labels = {R"("bitslice, portable, 1 thread")", R"("bitslice, portable, 2 threads")",
                         R"("dlx, 1 thread")", R"("dlx, 2 threads")"};
  Values twice = labels;
  twice.insert(twice.end(), labels.begin(), labels.end());
  EXPECT_EQ(values_of("label", result.out), twice);
  const Values modes = values_of("mode", result.out);
  EXPECT_EQ(std::count(modes.begin(), modes.begin() + 4, R"("first")"), 4);
  EXPECT_EQ(std::count(modes.begin() + 4, modes.end(), R"("count")"), 4);
  EXPECT_EQ(values_of("puzzles", result.out), Values{"3"});
  EXPECT_EQ(values_of("name", result.out).size(), 8U * 5);  // the stages
  for (const char* fact : {"cpu", "compiler", "version"}) {
    EXPECT_GT(values_of(fact, result.out).at(0).size(), 2U) << fact;
  }
  for (const std::string& nodes : values_of("nodes_per_puzzle", result.out)) {
    EXPECT_GT(std::stod(nodes), 0);
  }
  const Values occupancies = values_of("lane_occupancy", result.out);
  EXPECT_GT(std::stod(occupancies[0]), 0);
  EXPECT_LE(std::stod(occupancies[0]), 1);
  EXPECT_EQ(occupancies[2], "null");
}

TEST_F(Bench, ConfirmsAnswersWithASecondEngine) {
  const std::string command = kBenchOnce + "mixed.txt --to json --check-time ";
  EXPECT_EQ(values_of("cross_checked", shell(command + "100").out), Values{"3"});
  EXPECT_NE(values_of("cross_checked", shell(command + "1e-9").out), Values{"3"});
}

TEST_F(Bench, TakesAnyFormatFromFilesAndPipes) {
  const Result result = shell(
      "bitdoku solve -q mixed.txt -o a.csv.gz; bitdoku solve -q mixed.txt -o b.json\n"
      "cat b.json | " +
      kBenchOnce + "--to json a.csv.gz b.json - " + kUniquePuzzle);
  ASSERT_EQ(result.exit_code, 0) << result.err;
  EXPECT_EQ(values_of("format", result.out),
            (Values{R"("csv")", R"("json")", R"("json")", R"("line")"}));
  EXPECT_EQ(values_of("puzzles", result.out), (Values{"3", "3", "3", "1"}));
}

TEST_F(Bench, TakesTheFirstRecordsOfAnEndlessPipe) {
  const Result result = shell(kBenchOnce + "-n 300 --to json < <(yes " + kUniquePuzzle + ")");
  EXPECT_EQ(values_of("puzzles", result.out), Values{"300"}) << result.err;
}

TEST_F(Bench, ComparesEnginesOnOtherSizes) {
  write("4x4.txt", "1.3..4.22.4..3.1\n1...............\n");
  const Result result = shell(kBench + "4x4.txt -j 1 --engine auto,coloring,bitslice --to json");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(values_of("engine", result.out).at(0), R"("auto")");
  EXPECT_EQ(values_of("time_ratio", result.out).size(), 4U);
  EXPECT_TRUE(contains(result.err, "the bitslice engine cannot take"));

  shell(kBench + "4x4.txt -j 1 --engine propagate --to json -o old.json");
  EXPECT_FALSE(contains(shell(kBench + "4x4.txt -j 1 --baseline old.json").err, ": 0 compared"));

  EXPECT_TRUE(contains(shell(kBench + "4x4.txt --seed 1").err, "--seed takes only classic"));
  EXPECT_TRUE(contains(shell(kBench + "4x4.txt --peer a=cat").err, "--peer takes only classic"));
}

TEST_F(Bench, GivesUpOnAnEngineThatWouldTakeForEver) {
  // The last row has no place for a 1, which shows only once the rows above it are filled.
  write("trap.txt", std::string(54, '.') + "......1.." + "...1....." + "234......\n");
  const Result result = shell(kBenchOnce + "trap.txt --engine backtrack --timeout 0.5");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(contains(result.err, "no time for backtrack, 1 thread"));
  EXPECT_TRUE(contains(result.err, "did not finish in 0.5 s"));
}

TEST_F(Bench, NamesMalformedRecordsAndGoesOn) {
  write("bad.txt", kUniquePuzzle + '\n' + kUniquePuzzle.substr(3) + '\n' + kMultiplePuzzle + '\n');
  for (const char* options : {"", "--seed 1", "-n 9"}) {
    const Result result = shell(kBenchOnce + "bad.txt --to json " + options);
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_TRUE(contains(result.err, "bad.txt:2: malformed"));
    EXPECT_EQ(values_of("puzzles", result.out), Values{"2"});
    EXPECT_EQ(values_of("malformed", result.out), Values{"1"});
  }
}

TEST_F(Bench, ASeedGivesTheSameIsomorphsAgain) {
  const auto puzzles_for = [&](const std::string& seed) {
    const Result result =
        with_peer("tee seen | bitdoku count -q --to line", "--mode count --seed " + seed);
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return read("seen");
  };
  const std::string first = puzzles_for("1");
  EXPECT_NE(first, kMixed);
  EXPECT_NE(first, puzzles_for("2"));
  EXPECT_EQ(first, puzzles_for("1"));
  EXPECT_EQ(shell("bitdoku count -q --to line seen").lines(),
            (Values{"1", std::to_string(kMultipleCount), "0"}));
}

TEST_F(Bench, UnderstandsTheUsualFormsOfAnswer) {
  const std::vector<std::pair<std::string, std::string>> forms = {
      {"unique", kUniqueSolution + "\nmultiple\nNo solution\n"},
      {"unique", kUniquePuzzle + ":1:" + kUniqueSolution + "\r\n" + kMultiplePuzzle + ":25\r\n" +
                     kUnsolvablePuzzle + ":0"},
      {"unique", "puzzle,solution,status\n" + kUniquePuzzle + ',' + kUniqueSolution + ",unique\n" +
                     kMultiplePuzzle + ',' + kMultipleSmallest + ",multiple\n" + kUnsolvablePuzzle +
                     ",,unsolvable\n\n3 puzzles in 0.1 s\n"},
      {"first", "3\n" + kUniqueSolution + '\n' + kUniqueSolution + '\n' + kUnsolvablePuzzle + '\n'},
      {"count", "# counts\n1\n2\n0\n"},
  };
  for (const auto& [mode, answers] : forms) {
    const Result result = with_answers(answers, "--mode " + mode);
    EXPECT_EQ(result.exit_code, 0) << answers << result.err;
    EXPECT_EQ(values_of("time_ratio", result.out).size(), 3U);
  }
}

TEST_F(Bench, AWrongPeerGetsNoTime) {
  std::string swapped = kUniqueSolution;
  std::swap(swapped[0], swapped[1]);
  const std::vector<std::pair<std::string, std::string>> faults = {
      {swapped + "\n2\n0\n", "puzzle 1, line 1 of its output: its grid is not a solution"},
      {kMultipleSmallest + "\n2\n0\n", "its grid is not a solution"},
      {kMixed, "it finds no solution, but there is one"},
      {kUniqueSolution + " 2\n2\n0\n", "the solution is unique"},
      {"1\n2\n0\n", "it gives no solution"},
      {kUniqueSolution + '\n' + kMultipleSmallest + "\n0\n", "does not report several solutions"},
      {kUniqueSolution + "\n2\n1\n", "puzzle 3, line 3 of its output: the puzzle has no solution"},
      {kUniqueSolution + "\n2\n", "answered 2 of 3 puzzles"},
      {kUniqueSolution + "\n2\n0\n0\n", "more answers than there are puzzles"},
      {std::string(100000, '7'), "answered 0 of 3 puzzles"},
  };
  for (const auto& [answers, cause] : faults) expect_no_time(with_answers(answers), cause);
}

TEST_F(Bench, APeerThatProvesNothingIsNotListedAsProvingUniqueness) {
  const std::string command =
      kBench + "-j 1 one.txt --to json --peer 'hasty=bitdoku solve -q --first --to line' ";
  const Result moved = shell(command);
  EXPECT_EQ(moved.exit_code, 0) << moved.err;
  EXPECT_TRUE(contains(moved.err, "hasty runs in mode first"));
  EXPECT_EQ(values_of("mode", moved.out),
            (Values{R"("unique")", R"("first")", R"("first")", R"("first")"}));

  const Result refused = shell(command + "--mode unique");
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_TRUE(contains(refused.err, "no time for hasty in mode unique: on untimed puzzles"));
  EXPECT_TRUE(contains(refused.err, "does not report several solutions"));
}

TEST_F(Bench, CountingNeedsACount) {
  expect_no_time(with_answers(kUniqueSolution + "\n2\n0\n", "--mode count"), "it gives no count");
}

TEST_F(Bench, SaysWhenItMostlyTimesStartingUp) {
  const Result result =
      shell(kBenchOnce + "one.txt --plot out.svg --peer 'a=sleep 0.1; bitdoku solve -q --to csv'");
  EXPECT_EQ(result.exit_code, 0) << result.err;
  for (const std::string& text : {result.out, result.err, read("out.svg")}) {
    EXPECT_TRUE(contains(text, "starting up is"));
  }
  EXPECT_TRUE(contains(read("out.svg"), "whole processes, 1 puzzle<"));
}

TEST_F(Bench, APeerIsCheckedOnEveryPass) {
  write("answers", kUniqueSolution + "\n2\n0\n");
  // The second run times its start-up.
  expect_no_time(with_peer("echo >>runs; [ $(wc -l <runs) = 4 ] || cat answers"), "answered 0 of");
}

TEST_F(Bench, APeerThatFailsGetsNoTime) {
  expect_no_time(with_peer("echo 'out of luck' >&2; exit 3"), "exit code 3: out of luck");
  expect_no_time(with_peer("ulimit -c 0; kill -SEGV $$"), "signal 11");
  expect_no_time(with_peer("./missing"), "exit code 127");
  expect_no_time(with_peer("yes"), "wrote far more");
}

TEST_F(Bench, APeerThatHangsIsStoppedWithItsChildren) {
  expect_no_time(with_peer("flock lock sleep 600", "--mode unique --timeout 2"),
                 "did not finish in 2 s");
  EXPECT_EQ(shell("test -f lock && flock -w 60 lock true").exit_code, 0);
}

TEST_F(Bench, EndingTheRunEndsThePeer) {
  const Result result = shell(kBenchOnce +
                              "one.txt --peer 'a=flock lock sh -c \"touch started; sleep 600\"' &\n"
                              "while [ ! -f started ] && kill -0 $!; do sleep 0.05; done\n"
                              "kill $!; wait $!; echo $?; flock -w 60 lock echo free");
  EXPECT_EQ(result.lines(), (Values{"143", "free"}));
}

TEST_F(Bench, PeersTakeTurnsInTheModesThatTheyCanFollow) {
  const std::string solve = "; bitdoku solve -q {file} --columns solution,status ";
  const Result result = shell(kBench + "-j 1 mixed.txt --peer 'a=echo a{limit} >>log" + solve +
                              "' --peer 'b=echo b >>log; echo 3" + solve + ">{output}'");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  const Values log = split(read("log"));
  ASSERT_GE(log.size(), 6U);
  EXPECT_EQ(Values(log.end() - 6, log.end()), (Values{"a2", "b", "a1", "a2", "b", "a1"}));
}

TEST_F(Bench, NamesStayText) {
  write("$(touch hit) <b>|'.txt", kUniquePuzzle);
  const Result result = shell(kBenchOnce + "\\$* --peer '<i>&=bitdoku solve -q {file} --to csv' " +
                              "-o out.md --plot out.svg; ls");
  EXPECT_EQ(result.lines(),
            (Values{"$(touch hit) <b>|'.txt", "mixed.txt", "one.txt", "out.md", "out.svg"}));
  EXPECT_TRUE(contains(read("out.md"), R"(## \$(touch hit) \<b\>\|'.txt)"));
  EXPECT_TRUE(contains(read("out.md"), R"(| \<i\>\& )"));
  EXPECT_TRUE(contains(read("out.svg"), "$(touch hit) &lt;b&gt;|"));
  EXPECT_TRUE(contains(read("out.svg"), ">&lt;i&gt;&amp;</text>"));
  EXPECT_TRUE(contains(read("out.svg"), R"(class="peer")"));
}

TEST_F(Bench, FindsARegressionOnlyBeyondTheNoise) {
  const std::string same = "-j 1 --mode unique one.txt";
  const Result slower = against_baseline("1e-12", "0", same);
  EXPECT_EQ(slower.exit_code, 1);
  EXPECT_TRUE(contains(slower.err, "regression: one.txt, unique, pipeline, bitslice"));

  for (const Result& result :
       {against_baseline("1e6", "0", same), against_baseline("1e-12", "1e18", same),
        against_baseline("1e-12", "0", same + " --tolerance 1e20")}) {
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_TRUE(contains(result.err, "1 compared, 0 slower"));
  }
}

TEST_F(Bench, SaysWhatItCouldNotCompare) {
  const Result partly = against_baseline("1e6", "0", "-j 1 one.txt");
  EXPECT_EQ(partly.exit_code, 0);
  EXPECT_TRUE(contains(partly.err, "not compared: one.txt, first, pipeline"));

  const Result other_puzzles = against_baseline("1e6", "0", "-j 1 --mode unique one.txt --seed 1");
  EXPECT_EQ(other_puzzles.exit_code, 2);
  EXPECT_TRUE(contains(other_puzzles.err, "the baseline has other puzzles"));

  const Result other_engine = against_baseline("1e6", "0", "-j 1 one.txt --engine dlx");
  EXPECT_EQ(other_engine.exit_code, 2);
  EXPECT_TRUE(contains(other_engine.err, "only in the baseline"));
  EXPECT_TRUE(contains(other_engine.err, "nothing could be compared"));
}

TEST_F(Bench, RefusesWhatItCannotDo) {
  write("empty.txt", "");
  write("other.json", R"({"schema": 1, "records": 3})");
  const std::vector<std::pair<std::string, std::string>> refusals = {
      {"one.txt missing.txt", "missing.txt: cannot open"},
      {"empty.txt", "empty.txt: there is no puzzle"},
      {"one.txt --peer cat", "is not like NAME=COMMAND"},
      {"one.txt --peer a=cat --peer a=tac", "two peers are named"},
      {"one.txt --engine dlx,quantum", "\"quantum\" is not one of"},
      {"one.txt -j 1,,2", "is not a whole number"},
      {"one.txt --plot one.txt", "this output is also an input"},
      {"one.txt --baseline other.json", "other.json: not the output of"},
      {"one.txt --baseline missing.json", "missing.json"},
  };
  for (const auto& [arguments, message] : refusals) {
    const Result result = shell(kBench + arguments);
    EXPECT_EQ(result.exit_code, 2) << arguments;
    EXPECT_TRUE(contains(result.err, message));
    EXPECT_EQ(result.out, "");
  }
}

}  // namespace
}  // namespace bitdoku::test
