// vicinity and filter, from outside.
#include <fmt/core.h>

#include <algorithm>

#include "program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

class Vicinity : public ProgramTest {
 protected:
  void SetUp() override {
    ASSERT_EQ(shell("bitdoku generate -n 2 --seed 1 -o seeds.txt").exit_code, 0);
  }

  std::string search(const std::string& options) const {
    const Result result = shell("bitdoku vicinity seeds.txt " + options);
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return result.out;
  }
};

TEST_F(Vicinity, WritesEachNewClassOnce) {
  write("found.csv", search(""));
  EXPECT_TRUE(read("found.csv").starts_with("puzzle,solution\n"));
  EXPECT_GT(split(read("found.csv")).size(), 50U);
  EXPECT_EQ(
      shell("bitdoku validate found.csv --require distinct && bitdoku overlap seeds.txt found.csv")
          .exit_code,
      0);
  EXPECT_EQ(shell("bitdoku shuffle seeds.txt --to line | bitdoku vicinity seeds.txt -").out,
            read("found.csv"));
}

TEST_F(Vicinity, IsTheSameBytesHoweverItIsRun) {
  const std::string options = "--rounds 2 --limit 3000 ";
  const std::string expected = search(options + "-j 1");
  EXPECT_EQ(split(expected).size(), 3001U);
  EXPECT_EQ(search(options + "-j 3 --batch-size 7 --isa portable"), expected);
  EXPECT_EQ(search(options + "--memory 64K"), expected);
}

TEST_F(Vicinity, FeedsItsFindsBack) {
  write("one.csv", search("--same-pattern"));
  const std::string second =
      shell("bitdoku vicinity one.csv --same-pattern --not-in seeds.txt --no-header").out;
  EXPECT_FALSE(second.empty());
  EXPECT_EQ(search("--same-pattern --rounds 2"), read("one.csv") + second);
  EXPECT_EQ(shell("bitdoku vicinity seeds.txt --same-pattern --rounds 2 --columns "
                  "round | uniq")
                .out,
            "round\n1\n2\n");
}

TEST_F(Vicinity, KeepsWhatFilterWould) {
  write("all.csv", search(""));
  const std::string expected =
      shell("bitdoku filter all.csv --where minimal --where 'rating>=3'").out;
  EXPECT_GT(split(expected).size(), 1U);
  EXPECT_EQ(search("--minimal --where 'rating>=3'"), expected);
}

TEST_F(Vicinity, GoesOnFromWhereverItWasCutOff) {
  for (const std::string name : {"found.csv", "found.txt", "found.jsonl"}) {
    const std::string options = "--rounds 3 --same-pattern --limit 60 --resume -o " + name;
    search(options);
    const std::string whole = read(name);
    ASSERT_GT(split(whole).size(), 10U);
    for (const std::size_t size : {std::size_t{0}, std::size_t{7}, std::size_t{16}, std::size_t{40},
                                   whole.size() / 2 + 9, whole.size() - 30, whole.size()}) {
      write(name, whole.substr(0, size));
      search(options);
      EXPECT_EQ(read(name), whole) << name << " cut to " << size;
    }
  }
}

TEST_F(Vicinity, LosesNothingWhenKilled) {
  shell(
      "bitdoku vicinity seeds.txt --rounds 99 --batch-size 8 -j 1 -o found.txt &\n"
      "until [ -s found.txt ] || ! kill -0 $!; do sleep 0.01; done; kill -9 $!; wait");
  const std::string found = read("found.txt");
  ASSERT_FALSE(found.empty());
  EXPECT_TRUE(
      search(fmt::format("--rounds 99 --to line -n {}", split(found).size())).starts_with(found));
}

TEST_F(Vicinity, StopsInTime) {
  const Result result =
      shell("bitdoku vicinity seeds.txt --off 9 --on 0 --rounds 9 --time-limit 0.01");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_TRUE(contains(result.err, "up to the limit"));
}

TEST_F(Vicinity, RefusesAndLeavesFilesAlone) {
  write("other.txt", kUniquePuzzle + "\n" + kMultiplePuzzle);
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"-o other.txt --resume", "other.txt:1: this search did not find that"},
           {"-o other.txt --not-in other.txt", "this output is also an input"},
           {"-o other.txt other.txt", "this output is also an input"},
           {"-o other.txt --where source=x", "there is no column \"source\""},
           {"-o other.txt --columns size", "there is no column \"size\""},
           {"-o other.txt --off 2 --same-pattern", "to keep the pattern"},
           {"-o other.txt 1234341221434321", "takes only classic 9x9"},
           {"-o a.csv.gz --resume", "--resume needs -o"}}) {
    const Result result = shell("bitdoku vicinity seeds.txt " + options);
    EXPECT_EQ(result.exit_code, 2) << options;
    EXPECT_TRUE(contains(result.err, message));
    EXPECT_EQ(read("other.txt"), kUniquePuzzle + "\n" + kMultiplePuzzle);
  }
}

class Filter : public ProgramTest {
 protected:
  void SetUp() override { write("a.csv", kHeader + row(0) + row(1) + row(2) + row(3)); }

  static std::string row(int id) {
    const std::array rows = {"0," + kUniquePuzzle + ",10,\"b, c\"",
                             "1," + kMultiplePuzzle + ",9.5,a", "2," + kUnsolvablePuzzle + ",,a",
                             "3," + kUniqueSolution + ",-2,"};
    return rows.at(id) + "\r\n";
  }

  void expect_rows(const std::string& options, const std::vector<int>& ids) const {
    std::string expected = kHeader;
    for (const int id : ids) expected += row(id);
    const Result result = shell("bitdoku filter a.csv " + options);
    EXPECT_EQ(result.exit_code, 0) << result.err;
    EXPECT_EQ(result.out, expected) << options;
  }

  static inline const std::string kHeader = "id,puzzle,rating,source\r\n";
};

TEST_F(Filter, CopiesWhatPassesUntouched) {
  expect_rows("", {0, 1, 2, 3});
  expect_rows("--where status=unique", {0, 3});
  expect_rows("--where 'status != unique' --where 'clues<26'", {1});
  expect_rows("--where 'rating>=0'", {0, 3});
  expect_rows("--where rating=", {1, 2});
  expect_rows("--where 'input_rating>9'", {0, 1});
  expect_rows("--where 'input_rating!=10.0'", {1, 2, 3});
  expect_rows("--where 'source=b, c'", {0});
  expect_rows("--where 'source<b' --where 'line>3'", {2});
  expect_rows("--where 'clues>81'", {});
}

TEST_F(Filter, SaysWhatMayBeMisread) {
  EXPECT_TRUE(contains(shell("bitdoku filter a.csv --where 'rating>9'").err, "input_rating"));
  EXPECT_TRUE(contains(shell("bitdoku filter a.csv --where 'source>9'").err, "not numbers"));
}

TEST_F(Filter, LooksInOtherFiles) {
  write("same.txt", kMultiplePuzzle + "\n");
  shell("bitdoku shuffle -o image.json " + kUniquePuzzle);
  expect_rows("--in image.json", {0});
  expect_rows("--in image.json --by exact", {});
  expect_rows("--in image.json --by solution", {0, 3});
  expect_rows("--in image.json --in same.txt", {0, 1});
  expect_rows("--not-in image.json --not-in same.txt", {2, 3});
  expect_rows("--in a.csv --not-in same.txt --where 'id<3'", {0, 2});
}

TEST_F(Filter, Sorts) {
  expect_rows("--sort input_rating", {3, 1, 0, 2});
  expect_rows("--sort input_rating --reverse", {0, 1, 3, 2});
  expect_rows("--sort source", {1, 2, 0, 3});
  expect_rows("--sort source --reverse", {0, 1, 2, 3});
  expect_rows("--sort technique --where status=unique", {3, 0});
  expect_rows("--sort clues --where id=9", {});
  EXPECT_EQ(
      shell("bitdoku filter a.csv --sort clues --where 'id>0' --columns line,status --keep").out,
      "line,status,id,rating,source\n3,multiple,1,9.5,a\n4,unsolvable,2,,a\n5,unique,3,-2,\n");
}

TEST_F(Filter, GivesTheSameInLittleMemory) {
  shell("bitdoku generate -n 9000 --clues 50-60 -o big.txt; head -n 3000 big.txt > some.txt");
  std::vector<std::string> lines = split(read("big.txt"));
  lines.erase(lines.begin(), lines.begin() + 3000);
  std::ranges::stable_sort(lines, {},
                           [](const std::string& line) { return -std::ranges::count(line, '.'); });
  for (const char* memory : {"1G", "64K"}) {
    EXPECT_EQ(
        shell(fmt::format(
                  "bitdoku filter big.txt --not-in some.txt --by exact --sort clues --memory {}",
                  memory))
            .lines(),
        lines);
  }
}

TEST_F(Filter, MergesUnlikeFilesOnlyByConverting) {
  write("b.jsonl", fmt::format("{{\"puzzle\":\"{}\"}}\n{{\"puzzle\":\"{}\",\"tag\":1}}\n",
                               kUniquePuzzle, kConflictPuzzle));
  EXPECT_EQ(shell("bitdoku filter a.csv b.jsonl").exit_code, 2);
  EXPECT_EQ(shell("bitdoku filter a.csv b.jsonl --sort clues").exit_code, 2);
  EXPECT_EQ(shell("bitdoku filter b.jsonl --where tag=1 --to line").out, kConflictPuzzle + "\n");
  EXPECT_EQ(
      shell("bitdoku filter a.csv b.jsonl --where 'clues<26' --sort clues --columns file,record")
          .out,
      "file,record\nb.jsonl,2\na.csv,2\na.csv,1\nb.jsonl,1\n");
  EXPECT_EQ(shell("bitdoku dedupe b.jsonl a.csv --to csv --duplicates repeats.csv").lines(),
            (std::vector<std::string>{"puzzle", kUniquePuzzle, kConflictPuzzle, kMultiplePuzzle,
                                      kUnsolvablePuzzle, kUniqueSolution}));
  EXPECT_EQ(split(read("repeats.csv")).back(), "a.csv,2,1,b.jsonl,1,1");
}

TEST_F(Filter, SortsOtherSizes) {
  EXPECT_EQ(
      shell("bitdoku filter --sort clues --to line", "1234341221434321\n12343412........\n").out,
      "12343412........\n1234341221434321\n");
}

TEST_F(Filter, RefusesConditionsThatMakeNoSense) {
  for (const auto& [condition, message] : std::vector<std::pair<std::string, std::string>>{
           {"clue<18", "a.csv: there is no column \"clue\""},
           {"clues<few", "clues is a number"},
           {"17<=clues<=18", "is not one condition"},
           {"clues=>18", "is not one condition"},
           {"clues<", "is not one condition"},
           {"status=uniqe", "is not one of unique"},
           {"minimal=1", "is not one of false, true"},
           {"technique>x-wing", "it has no order"}}) {
    const Result result = shell("bitdoku filter a.csv --where '" + condition + "'");
    EXPECT_EQ(result.exit_code, 2) << condition;
    EXPECT_TRUE(contains(result.err, message));
  }
}

using Climbing = ProgramTest;

TEST_F(Climbing, IsTheSameOnAnyThreads) {
  const std::string command =
      "bitdoku generate -n 3 --clues 19 --attempts 25000 --columns clues,puzzle";
  const Result result = shell(command + " -j 1");
  EXPECT_TRUE(result.lines().at(3).starts_with("19,"));
  EXPECT_EQ(shell(command + " -j 3").out, result.out);
}

TEST_F(Climbing, NotesARangeThatCollapses) {
  EXPECT_TRUE(contains(shell("bitdoku generate --clues 17-81").err, "21 to 28"));
  EXPECT_FALSE(contains(shell("bitdoku generate --clues 22-26; bitdoku generate --clues 30-81").err,
                        "21 to 28"));
}

}  // namespace
}  // namespace bitdoku::test
