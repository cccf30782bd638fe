#include "program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using CensusCommand = ProgramTest;

TEST_F(CensusCommand, PrintsACountAlone) {
  EXPECT_EQ(shell("bitdoku census grids --box 2x3").out, "28200960\n");
  EXPECT_EQ(shell("bitdoku census grids --size 6 --distinct").out, "49\n");
  EXPECT_EQ(shell("bitdoku census grids --latin --size 5").out, "161280\n");
  EXPECT_EQ(shell("bitdoku census colorings ................ --colors 4").out, "288\n");
  EXPECT_EQ(shell("bitdoku census colorings -", "123434122143432.\n").out, "q - 3\n");
}

TEST_F(CensusCommand, WritesJsonByExtension) {
  EXPECT_EQ(shell("bitdoku census grids --box 2x2 -o out.json").exit_code, 0);
  EXPECT_TRUE(contains(read("out.json"), R"("count": "288")"));
}

TEST_F(CensusCommand, TabulatesPuzzles) {
  EXPECT_TRUE(contains(shell("bitdoku census puzzles 1234341221434321").out,
                       "\n     4         12         12\n     5        400"));
  const std::string json =
      shell("bitdoku census puzzles --samples 100 --to json " + kUniqueSolution).out;
  EXPECT_TRUE(contains(json, R"("exact": false)"));
  EXPECT_TRUE(contains(json, R"("givens": 81)"));
}

TEST_F(CensusCommand, SaysWhyItRefuses) {
  write("two.txt", kUniqueSolution + '\n' + kUniqueSolution + '\n');
  const std::pair<std::string, std::string> cases[] = {
      {"", "say what to count"},
      {"grids --latin --size 9", "out of reach"},
      {"grids --box 4x4 --distinct", "out of reach"},
      {"grids --box 2x2 --size 9", "disagree"},
      {"puzzles " + kUniquePuzzle, "r1c1 is blank"},
      {"puzzles two.txt", "one grid"},
      {"colorings --colors 9 " + kUniquePuzzle, "out of reach"},
      {"colorings 11..............", "r1c1 and r1c2 are both 1"}};
  for (const auto& [arguments, reason] : cases) {
    const Result result = shell("bitdoku census " + arguments);
    EXPECT_EQ(result.exit_code, 2) << arguments;
    EXPECT_TRUE(contains(result.err, reason));
  }
}

}  // namespace
}  // namespace bitdoku::test
