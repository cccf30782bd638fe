// dedupe, overlap, split and shuffle, from outside.
#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "canonical/isomorphism.hpp"
#include "canonical/minlex.hpp"
#include "program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;

using Lines = std::vector<std::string>;

const std::string kMatchHeader = "file,line,record,first_file,first_line,first_record\n";

std::string isomorph_of(const std::string& puzzle, std::uint64_t seed = 1) {
  Random random(seed);
  return to_string(Isomorphism::random(random).apply(grid_from_string(puzzle)));
}

// Another puzzle with the solution of kUniquePuzzle.
std::string sibling() { return kUniqueSolution[0] + kUniquePuzzle.substr(1); }

std::string text_of(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

struct Sample {
  std::string puzzle;
  std::size_t family;  // the same exactly for isomorphs
};

std::vector<Sample> make_samples(std::size_t count, std::size_t families) {
  Random random(7);
  std::vector<Grid> founders(families);
  for (Grid& founder : founders) founder = random_sparse(random, 24);
  std::vector<Sample> samples(count);
  for (Sample& sample : samples) {
    sample.family = random.below(families);
    sample.puzzle = to_string(Isomorphism::random(random).apply(founders[sample.family]));
  }
  return samples;
}

class CorpusTest : public ProgramTest {
 protected:
  void write_samples(std::string_view name, std::span<const Sample> samples) const {
    Lines lines;
    for (const Sample& sample : samples) lines.push_back(sample.puzzle);
    write(name, text_of(lines));
  }
};

TEST_F(CorpusTest, DedupeKeepsTheFirstOfEachClass) {
  std::string zeros = kUniquePuzzle;
  std::replace(zeros.begin(), zeros.end(), '.', '0');
  const Lines in = {kUniquePuzzle, zeros, isomorph_of(kUniquePuzzle), isomorph_of(sibling())};
  EXPECT_EQ(shell("bitdoku dedupe --by exact", text_of(in)).lines(), Lines({in[0], in[2], in[3]}));
  EXPECT_EQ(shell("bitdoku dedupe --by solution", text_of(in)).lines(), Lines({in[0]}));

  const Result result = shell("bitdoku dedupe --duplicates d.csv", "# note\n" + text_of(in));
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.lines(), Lines({in[0], in[3]}));
  EXPECT_TRUE(contains(result.err, "2 kept, 2 duplicate"));
  EXPECT_EQ(read("d.csv"), kMatchHeader + "<stdin>,3,2,<stdin>,2,1\n<stdin>,4,3,<stdin>,2,1\n");
}

TEST_F(CorpusTest, PuzzlesWithoutAUniqueSolutionAreComparedByTheirGivens) {
  const Lines distinct = {kMultiplePuzzle, kMultipleSmallest, kUnsolvablePuzzle, kConflictPuzzle};
  Lines in = distinct;
  for (const std::string& puzzle : distinct) in.push_back(isomorph_of(puzzle));
  const Result result = shell("bitdoku dedupe --from line --by solution", text_of(in));
  EXPECT_EQ(result.lines(), distinct);
  EXPECT_EQ(result.exit_code, 1);
}

TEST_F(CorpusTest, MalformedRecordsAreKeptAndReported) {
  const std::string broken = kUniquePuzzle.substr(1);
  write("in.txt", text_of({kUniquePuzzle, broken, broken, kUniquePuzzle}));
  const Result result = shell("bitdoku dedupe in.txt");
  EXPECT_EQ(result.lines(), Lines({kUniquePuzzle, broken, broken}));
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(contains(result.err, "in.txt:3: malformed"));
  EXPECT_EQ(shell("bitdoku split in.txt --ratios 1,1e9 -o - -o b.txt").lines(),
            Lines({broken, broken}));
  EXPECT_EQ(shell("bitdoku shuffle in.txt --copies 2 --columns record --no-header").out,
            "1\n1\n2\n3\n4\n4\n");
}

TEST_F(CorpusTest, InputsThatWouldBeMisreadInOneFileAreNotJoined) {
  const std::string &puzzle = kUniquePuzzle, &solution = kUniqueSolution;
  const std::string small = "1.343.122.434.21";
  const std::vector<Lines> cases = {
      {puzzle + "," + solution, solution + "," + puzzle, "in column 2 of 2"},
      {puzzle + "," + solution, "7," + puzzle + "," + solution, "in column 2 of 3"},
      {puzzle + "," + solution, puzzle + ";" + solution, "between ';'"},
      {puzzle + " " + solution, solution + " " + puzzle, "after its solution"},
      {puzzle, small, "4x4 in 1234; not 9x9 in 123456789"},
      {"{\"puzzle\":\"" + puzzle + "\"}", "{\"puzzle\":\"" + small + "\"}", "4x4"},
      {"quiz,id\n" + puzzle + ",1", "puzzle,id\n" + puzzle + ",1", "its header"},
      {puzzle, "[\"" + puzzle + "\"]", "its format"}};
  for (const Lines& files : cases) {
    write("a", files[0] + "\n");
    write("b", files[1] + "\n");
    for (const std::string command : {"dedupe -o", "validate --clean", "split -o c -o"}) {
      expect_refusal("bitdoku " + command + " out a b", files[2]);
    }
    EXPECT_EQ(shell("bitdoku dedupe b b").exit_code, 0) << files[1];
  }
}

TEST_F(CorpusTest, KeptRulesReadBackAsTheSamePuzzle) {
  write("jsudoku", "2x2:d:k:768:768:1793:1793:0:0:0:0:0:0:0:0:0:0:0:0:\n");
  write("f-puzzles", R"({"data":{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],)"
                     R"([{},{},{},{}]],"killercage":[{"cells":["R1C1","R1C2"],"value":"7"}]}})");
  for (const auto& [name, count] : {std::pair{"jsudoku", "8\n"}, {"f-puzzles", "48\n"}}) {
    const std::string file = name;
    EXPECT_EQ(shell("bitdoku count --to line " + file).out, count);
    EXPECT_EQ(shell("bitdoku solve --keep --to jsonl " + file + " | bitdoku count --to line").out,
              count);
  }
}

TEST_F(CorpusTest, CopiesFromShardsJoinToTheWhole) {
  ASSERT_EQ(shell("bitdoku generate -n 50 -o in.csv").exit_code, 0);
  for (const std::string command : {"dedupe", "validate --clean -", "split -o - -o /dev/null"}) {
    const std::string whole = shell("bitdoku " + command + " in.csv").out;
    EXPECT_TRUE(whole.starts_with("puzzle,solution\n"));
    EXPECT_EQ(shell("for k in 1 2 3; do bitdoku " + command + " in.csv --shard $k/3; done").out,
              whole);
  }
}

TEST_F(CorpusTest, ValidateRefusesOptionsThatWouldDoNothing) {
  for (const std::string option : {"--by exact", "--memory 1G", "--temp-dir ."}) {
    expect_refusal("bitdoku validate " + option, "--require distinct");
  }
}

TEST_F(CorpusTest, OtherSizesHaveClassesAndVariantsAreComparedAsTheyStand) {
  const Lines in = {"1.343.122.434.21", "2.343.211.434.12", "1.343.122.434.21", "12343.122.434.21"};
  EXPECT_EQ(shell("bitdoku dedupe", text_of(in)).lines(), Lines({in[0], in[3]}));
  EXPECT_EQ(shell("bitdoku dedupe --by solution", text_of(in)).lines(), Lines({in[0]}));
  EXPECT_EQ(shell("bitdoku shuffle --copies 5 --no-header", in[0] + "\n").lines().size(), 5);

  const Result result = shell("bitdoku dedupe --rules anti-king", text_of(in));
  EXPECT_EQ(result.lines(), Lines({in[0], in[1], in[3]}));
  EXPECT_TRUE(contains(result.err, "compared as they stand: 4"));
}

// 64K holds about 600 classes, so the larger partitions spill in their turn.
TEST_F(CorpusTest, DedupeIsTheSameInMemoryAndOnDisk) {
  const std::vector<Sample> samples = make_samples(40000, 30000);
  write_samples("in.txt", samples);
  std::map<std::size_t, std::string> firsts;
  std::string kept;
  std::string duplicates = kMatchHeader;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const std::string number = std::to_string(index + 1);
    const std::string place = std::string("<stdin>,").append(number).append(",").append(number);
    const auto [first, is_new] = firsts.emplace(samples[index].family, place);
    if (is_new) kept.append(samples[index].puzzle).append("\n");
    if (!is_new) duplicates.append(place).append(",").append(first->second).append("\n");
  }
  for (const std::string options : {"", "--memory 64K -j 3 --batch-size 100", "--memory 1M -j 1"}) {
    const Result result =
        shell("mkdir -p tmp; cat in.txt | TMPDIR=tmp bitdoku dedupe --duplicates d.csv " + options +
              " && rmdir tmp");
    EXPECT_EQ(result.exit_code, 0) << result.err;
    EXPECT_TRUE(result.out == kept) << options;
    EXPECT_TRUE(read("d.csv") == duplicates) << options;
  }
}

TEST_F(CorpusTest, EveryFormatSurvivesSpilling) {
  write_samples("in.txt", make_samples(3000, 2000));
  const Result result = shell(R"(set -e
    for format in csv jsonl json; do
      bitdoku shuffle -q in.txt --columns record,puzzle,status -o in.$format || test $? = 1
      for memory in 1G 64K; do
        bitdoku dedupe in.$format in.$format --batch-size 64 --memory $memory -o $memory.$format \
          --duplicates $memory.tsv
      done
      cmp 1G.$format 64K.$format
      cmp 1G.tsv 64K.tsv
      bitdoku count -q --limit 1 --to line 64K.$format | wc -l
    done
    bitdoku dedupe in.txt | wc -l)");
  ASSERT_EQ(result.exit_code, 0) << result.err;
  EXPECT_EQ(result.lines(), Lines(4, result.lines().back()));
}

TEST_F(CorpusTest, HeldRecordsKeepAllThatWasParsed) {
  write_samples("filler.txt", make_samples(1000, 100000));
  write("a.xml", "<opensudoku><game data='" + std::string(80, '0') + "1'/><game/></opensudoku>");
  write("b.csv", "puzzle,solution,note\n" + kUniquePuzzle + "," + kMultipleSmallest +
                     ",\"a\"\"b\"\n" + sibling() + ",12,c\n");
  write("c.txt", "1.343.122.434.21\n");
  const auto findings = [&](const std::string& options) {
    return shell(
               "bitdoku validate --require distinct --keep --to jsonl --columns "
               "file,line,finding,detail,puzzle filler.txt {a.xml,b.csv,c.txt}{,} " +
               options)
        .out;
  };
  const std::string on_disk = findings("--memory 64K");
  EXPECT_TRUE(on_disk == findings(""));
  for (const char* part : {"at a.xml:1", "at b.csv:3", "at c.txt:1", "no attribute", R"(a\"b)",
                           "solution-malformed"}) {
    EXPECT_NE(on_disk.find(part), std::string::npos) << part;
  }
}

TEST_F(CorpusTest, SpillsFromMoreFilesThanCanBeOpen) {
  write_samples("in.txt", make_samples(3000, 2000));
  const Result result = shell(R"(split -l 10 in.txt piece-; ulimit -n 128
    bitdoku dedupe piece-* -j 2 --memory 64K | cmp - <(bitdoku dedupe in.txt))");
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST_F(CorpusTest, AFailedSpillIsAnErrorAndLeavesNoOutput) {
  write_samples("in.txt", make_samples(2000, 2000));
  expect_refusal("TMPDIR=missing bitdoku dedupe in.txt --memory 64K -o out.txt",
                 "cannot create a temporary file in missing");
  EXPECT_NE(shell("test -e out.txt").exit_code, 0);
  EXPECT_EQ(shell("TMPDIR=missing bitdoku dedupe in.txt").exit_code, 0);
}

TEST_F(CorpusTest, OverlapListsTheRecordsOfBThatAreInA) {
  write("a.txt", text_of({kMultiplePuzzle, kUniquePuzzle, kUniquePuzzle}));
  write("b.csv", "id,puzzle\n" + text_of({"x," + sibling(), "y," + sibling(),
                                          "z," + isomorph_of(kUniquePuzzle)}));
  const Result result = shell("bitdoku overlap a.txt b.csv");
  EXPECT_EQ(result.out, kMatchHeader + "b.csv,4,3,a.txt,2,2\n");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(shell("bitdoku overlap --by solution - b.csv < a.txt").lines().size(), 4U);

  const Result exact = shell("bitdoku overlap --by exact a.txt b.csv");
  EXPECT_EQ(exact.out, kMatchHeader);
  EXPECT_EQ(exact.exit_code, 0);
}

TEST_F(CorpusTest, OverlapIsTheSameInMemoryAndOnDisk) {
  const std::vector<Sample> samples = make_samples(6000, 4000);
  write_samples("a.txt", std::span(samples).first(3000));
  write_samples("b.txt", std::span(samples).last(3000));
  std::map<std::size_t, std::size_t> firsts;
  Lines expected;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const std::size_t family = samples[index].family;
    if (index < 3000) {
      firsts.emplace(family, index + 1);
    } else if (firsts.contains(family)) {
      expected.push_back(std::to_string(index - 2999) + "," + std::to_string(firsts[family]));
    }
  }
  const std::string command = "bitdoku overlap a.txt b.txt --no-header --columns line,first_record";
  EXPECT_EQ(shell(command).lines(), expected);
  EXPECT_EQ(shell(command + " --memory 64K --batch-size 100").lines(), expected);
}

TEST_F(CorpusTest, ValidateNamesTheRecordThatADuplicateRepeats) {
  write("in.txt", text_of({"# note", kUniquePuzzle, sibling(), isomorph_of(kUniquePuzzle)}));
  const Result result = shell("bitdoku validate in.txt --require distinct --no-header");
  EXPECT_EQ(result.out, "in.txt,4,3,duplicate,repeats record 1 at in.txt:2\n");
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_EQ(shell("bitdoku validate in.txt --require distinct --by exact").exit_code, 0);
}

TEST_F(CorpusTest, ValidateIsTheSameInMemoryAndOnDisk) {
  write_samples("samples.txt", make_samples(3000, 2000));
  write("in.txt", "7\n" + read("samples.txt") + kUniquePuzzle.substr(1) + "\n");
  const std::string command = "bitdoku validate in.txt --require distinct --by solution ";
  const Result in_memory = shell(command + "--rejects a.txt");
  const Result on_disk = shell(command + "--rejects b.txt --memory 64K --batch-size 100 -j 3");
  EXPECT_TRUE(contains(on_disk.out, "duplicate,repeats record"));
  EXPECT_TRUE(contains(on_disk.out, "says 7 records but there are 3001"));
  EXPECT_TRUE(on_disk.out == in_memory.out);
  EXPECT_TRUE(read("a.txt") == read("b.txt"));
  const auto counts = [](const Result& result) { return result.err.substr(result.err.find("):")); };
  EXPECT_EQ(counts(on_disk), counts(in_memory));
}

TEST_F(CorpusTest, SplitKeepsEachClassInOnePart) {
  const std::vector<Sample> samples = make_samples(4000, 2000);
  write_samples("in.txt", samples);
  const std::string command = "bitdoku split in.txt --ratios 70,20,10 --seed 5 ";
  const Lines rows = shell(command + "-j 1").lines();
  ASSERT_EQ(rows.size(), samples.size() + 1);
  EXPECT_NE(shell("bitdoku split in.txt --ratios 70,20,10 --seed 6").lines(), rows);

  std::map<std::size_t, char> part_of_family;
  std::map<char, Lines> parts;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const char part = rows[index + 1].back();
    ASSERT_EQ(part_of_family.emplace(samples[index].family, part).first->second, part);
    parts[part].push_back(samples[index].puzzle);
  }
  EXPECT_NEAR(parts['1'].size(), 2800, 200);
  EXPECT_NEAR(parts['3'].size(), 400, 120);

  ASSERT_EQ(shell(command + "-j 3 --batch-size 50 -o 'p{}'").exit_code, 0);
  for (const auto& [part, lines] : parts) EXPECT_EQ(split(read(std::string("p") + part)), lines);
}

TEST_F(CorpusTest, ShuffleGivesIsomorphsWithTheirSolutions) {
  const Lines rows = shell("bitdoku shuffle --copies 50 --seed 3 " + kUniquePuzzle).lines();
  ASSERT_EQ(std::set(rows.begin(), rows.end()).size(), 51U);
  EXPECT_EQ(rows[0], "puzzle,solution");
  for (const std::string& row : std::span(rows).subspan(1)) {
    const Grid puzzle = grid_from_string(row.substr(0, kCells));
    EXPECT_EQ(minlex(puzzle), minlex(grid_from_string(kUniquePuzzle)));
    EXPECT_TRUE(solves(puzzle, grid_from_string(row.substr(kCells + 1))));
  }
  EXPECT_NE(shell("bitdoku shuffle --copies 50 --seed 4 " + kUniquePuzzle).lines(), rows);
}

TEST_F(CorpusTest, ShuffleCarriesAStoredSolutionOnlyIfItIsRight) {
  // kUniqueSolution solves kMultiplePuzzle too, but is not its smallest solution.
  const Result result = shell("bitdoku shuffle --columns solution --no-header",
                              text_of({"puzzle,solution", kMultiplePuzzle + "," + kUniqueSolution,
                                       kUniquePuzzle + "," + kMultipleSmallest}));
  ASSERT_EQ(result.lines().size(), 2U);
  for (const std::string& row : result.lines()) {
    EXPECT_EQ(minlex(grid_from_string(row)), minlex(grid_from_string(kUniqueSolution)));
  }
  EXPECT_TRUE(contains(result.err, "not carried along: 1"));
}

TEST_F(CorpusTest, ShuffleIsTheSameHoweverItsRowsArePaged) {
  write("in.txt", text_of({kUniquePuzzle, sibling()}));
  const std::string command = "bitdoku shuffle in.txt --copies 20000 --to line ";
  const Lines rows = shell(command + "-j 1 --batch-size 100").lines();
  EXPECT_EQ(std::set(rows.begin(), rows.end()).size(), 40000U);
  EXPECT_TRUE(shell(command + "-j 3").lines() == rows);
}

TEST_F(CorpusTest, RefusesWhatMakesNoSense) {
  expect_refusal("bitdoku dedupe --memory 256", "like 256M");
  expect_refusal("bitdoku dedupe --memory 1.2.3G", "like 256M");
  expect_refusal("bitdoku dedupe --temp-dir missing", "temporary file in missing");
  expect_refusal("bitdoku dedupe --duplicates -", "with -o");
  expect_refusal("bitdoku overlap -", "give two files");
  expect_refusal("bitdoku overlap - -", "only one");
  expect_refusal("bitdoku split --ratios 100", "like 90,10");
  expect_refusal("bitdoku split --ratios 90,0", "--ratios");
  expect_refusal("bitdoku split --ratios 1,1,1 -o a -o b", "each of the 3 parts");
  expect_refusal("bitdoku split -o a -o a", "two outputs");
  expect_refusal("bitdoku shuffle --copies 0", "--copies");
}

TEST_F(CorpusTest, The17CluePuzzlesAreDistinctHoweverTheyAreShuffled) {
  const auto path = reference_file("corpora/17clue.txt");
  if (!path) GTEST_SKIP() << "no reference data";
  const Result result = shell("bitdoku shuffle -q --copies 3 '" + *path + "' | bitdoku dedupe");
  EXPECT_TRUE(contains(result.err, "49,151 kept, 98,302 duplicate"));
}

TEST_F(CorpusTest, AKeptSolutionMovesWithItsPuzzle) {
  write("a.csv", "question,answer\n" + kUniquePuzzle + "," + kUniqueSolution + "\n");
  for (const char* format : {"csv", "jsonl"}) {
    const Result result = shell(std::string("bitdoku shuffle a.csv --copies 3 --keep --to ") +
                                format + " | bitdoku validate --solution-field answer");
    EXPECT_TRUE(contains(result.err, "3 unique; no findings"));
  }
}

}  // namespace
}  // namespace bitdoku::test
