#include <gtest/gtest.h>

#include <future>
#include <stdexcept>

#include "bitdoku/bitdoku.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

Board with_first_cell(Board board, std::uint8_t cell) {
  board[0] = cell;
  return board;
}

std::vector<Board> one_of_each_verdict() {
  return {parse_board(kUniquePuzzle), parse_board(kMultiplePuzzle), parse_board(kUnsolvablePuzzle),
          parse_board(kConflictPuzzle), with_first_cell(parse_board(kUniquePuzzle), 10)};
}

TEST(Library, SolvesOneGridAndASpanAlike) {
  const std::vector<Board> puzzles = one_of_each_verdict();
  const std::vector<Verdict> verdicts = {Verdict::kUnique, Verdict::kMultiple, Verdict::kUnsolvable,
                                         Verdict::kConflict, Verdict::kMalformed};
  const std::vector<Board> solutions = {
      parse_board(kUniqueSolution), parse_board(kMultipleSmallest), {}, {}, {}};
  const std::vector<Solved> all = solve_all(puzzles);
  ASSERT_EQ(all.size(), puzzles.size());
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    for (const Solved& solved : {all[index], solve(puzzles[index])}) {
      EXPECT_EQ(solved.verdict, verdicts[index]) << index;
      EXPECT_EQ(solved.solution, solutions[index]) << index;
    }
  }
  EXPECT_EQ(verdict_name(solve(puzzles[1], {.proves_unique = false}).verdict), "solved");
  EXPECT_TRUE(solve_all({}).empty());
}

TEST(Library, CountsUpToTheLimitOrTheTimeout) {
  const std::vector<Counted> all = count_all(one_of_each_verdict(), {.count_limit = 0});
  EXPECT_EQ(all[1].count, kMultipleCount);
  EXPECT_TRUE(all[1].is_exact);
  EXPECT_TRUE(all[2].is_exact);
  EXPECT_FALSE(all[4].is_exact);

  const Counted limited = count(parse_board(kMultiplePuzzle), {.count_limit = 7});
  EXPECT_EQ(limited.count, 7);
  EXPECT_FALSE(limited.is_exact);
  EXPECT_EQ(count({}, {.timeout_seconds = 0.01, .count_limit = 0}).verdict, Verdict::kUndecided);
}

TEST(Library, ChecksPuzzlesAndSolutions) {
  const Board puzzle = parse_board(kUniquePuzzle);
  const Board solution = parse_board(kUniqueSolution);
  EXPECT_TRUE(check(puzzle, solution).empty());
  EXPECT_EQ(check(puzzle, with_first_cell(solution, 0)).at(0).finding, "solution-incomplete");
  EXPECT_EQ(check(puzzle, with_first_cell(solution, 200)).at(0).finding, "solution-malformed");
  EXPECT_EQ(check(parse_board(kConflictPuzzle)).at(0).detail, "r1c1 and r1c9 are both 5 in row 1");

  std::vector<Board> puzzles(5000, puzzle);
  puzzles[4321] = parse_board(kMultiplePuzzle);
  const std::vector<Flaw> flaws = check_all(puzzles);
  ASSERT_EQ(flaws.size(), 1);
  EXPECT_EQ(flaws[0].index, 4321);
  EXPECT_EQ(flaws[0].finding, "multiple");
}

TEST(Library, ReadsFilesThroughThePipeline) {
  const ScratchFolder folder;
  const std::string path =
      folder.write("a.csv", "puzzle,solution\n" + kUniquePuzzle + ',' + kUniqueSolution +
                                "\n12,\n" + kMultiplePuzzle + ',' + kMultipleSmallest + '\n');
  std::vector<std::string> seen;
  const auto note = [&](const FileRecord& record) {
    seen.push_back(std::to_string(record.line) + ' ' + std::string(verdict_name(record.verdict)) +
                   ' ' + std::string(record.solution));
    EXPECT_EQ(record.problem.empty(), record.verdict == Verdict::kUnique);
  };
  EXPECT_EQ(solve_file(path, note), 3);
  EXPECT_EQ(seen, (std::vector<std::string>{"2 unique " + kUniqueSolution, "3 malformed ",
                                            "4 multiple " + kMultipleSmallest}));

  std::uint64_t solutions = 0;
  count_file(path, [&](const FileRecord& record) { solutions += record.count; });
  EXPECT_EQ(solutions, 1 + kMultipleCount);

  std::vector<std::uint64_t> lines;
  check_file(path, [&](const Flaw& flaw) { lines.push_back(flaw.line); });
  EXPECT_EQ(lines, (std::vector<std::uint64_t>{3, 4}));

  EXPECT_THROW(solve_file(path, [](const FileRecord&) { throw std::logic_error("stop"); }),
               std::logic_error);
}

TEST(Library, ThrowsWhereItCannotRun) {
  const std::vector<Board> puzzles = one_of_each_verdict();
  EXPECT_THROW(parse_board("123"), std::runtime_error);
  EXPECT_THROW(solve_all(puzzles, {.threads = -1}), std::runtime_error);
  EXPECT_THROW(solve(puzzles[0], {.timeout_seconds = -1}), std::runtime_error);
  EXPECT_THROW(check_all(puzzles, std::span(puzzles).first(2)), std::runtime_error);
  EXPECT_THROW(check_file("no-such-file.csv", [](const Flaw&) {}), std::runtime_error);
}

TEST(Library, ServesManyThreadsAtOnce) {
  const auto wrong_answers = [](std::uint64_t seed) {
    Random random(seed);
    std::vector<Board> puzzles(300);
    for (Board& puzzle : puzzles) puzzle = random_solvable(random, 45);
    const std::vector<Solved> all = solve_all(puzzles);
    int wrong = 0;
    for (std::size_t index = 0; index < puzzles.size(); index += 7) {
      const Board& solution = all[index].solution;
      if (!solves(puzzles[index], solution) || solve(puzzles[index]).solution != solution) ++wrong;
    }
    return wrong;
  };
  std::vector<std::future<int>> callers(6);
  std::uint64_t seed = 0;
  for (auto& caller : callers) caller = std::async(std::launch::async, wrong_answers, ++seed);
  for (auto& caller : callers) EXPECT_EQ(caller.get(), 0);
}

TEST(Library, GeneratesWhatTheRecipeAsksAndMinimizesIt) {
  const Recipe recipe = {.seed = 1, .symmetry = "rotate180", .min_clues = 34, .max_clues = 36};
  std::vector<Board> puzzles;
  for (const Made& made : generate(5, recipe)) {
    EXPECT_EQ(solve(made.puzzle).solution, made.solution);
    puzzles.push_back(made.puzzle);
  }
  ASSERT_EQ(puzzles.size(), 5U);
  for (const Analysis& analysis : analyze_all(puzzles)) {
    EXPECT_TRUE(analysis.clues >= 34 && analysis.clues <= 36);
    EXPECT_EQ(analysis.symmetry, "rotate180");
    EXPECT_EQ(analysis.is_minimal, false);
  }
  for (const Made& made : minimize_all(puzzles)) {
    EXPECT_EQ(analyze_all({&made.puzzle, 1})[0].is_minimal, true);
  }
  EXPECT_THROW(generate(1, {.max_clues = 10}), std::runtime_error);
}

TEST(Library, DescribesOnlyWhatAPuzzleHas) {
  const std::vector<Board> puzzles = one_of_each_verdict();
  const std::vector<Analysis> analyses = analyze_all(puzzles);
  const std::vector<Made> minimized = minimize_all(puzzles);
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    EXPECT_EQ(analyses[index].verdict, solve(puzzles[index]).verdict);
    EXPECT_EQ(analyses[index].rating.has_value(), index == 0);
    EXPECT_EQ(minimized[index].puzzle != Board{}, index == 0);
  }
}

TEST(Library, RatesOnTheSudokuExplainerScale) {
  std::vector<Board> puzzles;
  for (const Made& made : generate(3, {.er = "7.1"})) puzzles.push_back(made.puzzle);
  puzzles.push_back(parse_board(kMultiplePuzzle));
  const std::vector<Difficulty> rated = rate_all(puzzles);
  EXPECT_EQ(rated[2].er, 7.1);
  EXPECT_EQ(rated[2].grade, "diabolical");
  EXPECT_EQ(rated[3].verdict, Verdict::kMultiple);

  const std::vector<Explanation> explained = explain_all(puzzles);
  EXPECT_EQ(explained[0].difficulty.er, 7.1);
  EXPECT_NE(explained[0].steps.find(R"("rating":7.1)"), std::string::npos);
  EXPECT_EQ(explained[3].steps, "");

  puzzles.pop_back();
  const std::array claimed = {7.1, 7.2, 7.4};
  const std::vector<Flaw> flaws = check_ratings(puzzles, claimed, {.rating_tolerance = 0.1});
  ASSERT_EQ(flaws.size(), 1U);
  EXPECT_EQ(flaws[0].detail, "the record says ER 7.4 but the puzzle has ER 7.1");
}

TEST(Library, GivesIsomorphsOneCanonicalForm) {
  std::vector<Board> puzzles = {parse_board(kUniquePuzzle), {}, parse_board(kMultiplePuzzle)};
  for (int cell = 0; cell < 81; ++cell) puzzles[1][cell % 9 * 9 + cell / 9] = puzzles[0][cell];
  const std::vector<Canonical> forms = canonical_forms(puzzles);
  EXPECT_EQ(forms[0].minlex, forms[1].minlex);
  EXPECT_NE(forms[0].minlex, forms[2].minlex);
  EXPECT_EQ(forms[0].automorphisms, 1U);
}

}  // namespace
}  // namespace bitdoku::test
