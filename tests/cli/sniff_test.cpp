#include "cli/program.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

class Sniff : public ProgramTest {
 protected:
  void SetUp() override {
    write("a.csv", "id,my quiz,answer\n7," + kUniquePuzzle + ',' + kUniqueSolution + '\n');
  }
};

TEST_F(Sniff, ShowsTheDecision) {
  const Result result = shell("gzip a.csv && bitdoku sniff a.csv.gz --to json");
  EXPECT_EQ(result.exit_code, 0);
  for (const char* member : {R"("container": "gzip")", R"("format": "csv")", R"("size": 9)",
                             R"("puzzle_field": "my quiz")", R"("solution_field": "answer")"}) {
    EXPECT_TRUE(contains(result.out, member));
  }
}

TEST_F(Sniff, GivesOptionsThatCanBePasted) {
  const std::string options = "$(bitdoku sniff a.csv | sed -n 's/^  options *//p')";
  EXPECT_TRUE(contains(shell("echo \"" + options + '"').out, "--puzzle-field 'my quiz'"));
  EXPECT_EQ(shell("eval \"bitdoku solve --keep a.csv " + options + '"').out,
            shell("bitdoku solve --keep a.csv").out);
}

TEST_F(Sniff, FailsWhereReadingWould) {
  const Result result = shell("bitdoku sniff a.csv --puzzle-field nothing");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_TRUE(contains(result.err, "nothing"));
}

}  // namespace
}  // namespace bitdoku::test
