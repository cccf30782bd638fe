// Every build of the kernel against the textbook solver, on seeded random puzzles.
#include <algorithm>

#include "each_build.hpp"
#include "solvers/solver.hpp"
#include "support/puzzles.hpp"

namespace bitdoku {
namespace {

using namespace engine;

using test::Answers;

// Unique, multiple, unsolvable, clashing, full and empty, with enough givens for the textbook.
Grid random_puzzle(Random& random) {
  const int clues = 35 + static_cast<int>(random.below(12));
  switch (random.below(12)) {
    case 0: return test::random_full_grid(random);
    case 1: return test::random_sparse(random, 36);
    case 2:
    case 3: {
      Grid puzzle = test::random_solvable(random, clues);
      puzzle[random.below(kCells)] = 1 + random.below(kSide);
      return puzzle;
    }
    case 4: return random.below(8) == 0 ? Grid{} : test::random_solvable(random, 33);
    default: return test::random_solvable(random, clues);
  }
}

std::vector<Grid> random_puzzles(std::size_t count) {
  Random random(count);
  std::vector<Grid> puzzles(count);
  for (Grid& puzzle : puzzles) puzzle = random_puzzle(random);
  return puzzles;
}

// Random candidates struck out of a solvable puzzle, which may leave it with no solution.
struct Pencilmarked {
  std::vector<Puzzle> puzzles;
  std::vector<const Puzzle*> pointers;
  std::vector<CandidateSet> sets;

  explicit Pencilmarked(std::size_t count) {
    Random random(count);
    for (std::size_t i = 0; i < count; ++i) {
      const Grid givens = test::random_solvable(random, 34);
      CandidateSet& set = sets.emplace_back(CandidateSet::of(givens));
      for (std::uint64_t left = random.below(40); left > 0; --left) {
        const int cell = static_cast<int>(random.below(kCells));
        if (givens[cell] == 0) set.remove(cell, 1U << random.below(kSide));
      }
      Puzzle& puzzle = puzzles.emplace_back(Puzzle::classic(givens));
      for (int cell = 0; cell < kCells; ++cell) puzzle.pencilmarks.push_back(set.digits(cell));
    }
    for (const Puzzle& puzzle : puzzles) pointers.push_back(&puzzle);
  }
};

using Listing = std::vector<std::vector<Cells>>;

class TextbookTest : public test::EachBuild {
 protected:
  Solver textbook{{.engine = EngineKind::kBacktrack}};

  // Every solution of each, ascending.
  Listing textbook_listing(const Pencilmarked& batch) {
    Listing listing(batch.sets.size());
    std::vector<Outcome> outcomes(listing.size());
    textbook.enumerate(batch.pointers, {kNoLimit}, outcomes, [&](std::size_t root, auto solution) {
      listing[root].emplace_back(solution.begin(), solution.end());
    });
    for (auto& solutions : listing) std::sort(solutions.begin(), solutions.end());
    return listing;
  }
};
BITDOKU_TEST_EACH_BUILD(TextbookTest);

TEST_P(TextbookTest, AgreesOnBatchesOfEverySize) {
  for (const std::size_t size : {0, 1, 127, 255, 256, 257, 513}) {
    const std::vector<Grid> puzzles = random_puzzles(size);
    const Goal goal = {2, Wanted::kSmallestSolution};
    const Answers expected = test::answers_of(textbook, puzzles, goal),
                  actual = solve(puzzles, goal);
    ASSERT_EQ(actual.outcomes, expected.outcomes) << size;
    for (std::size_t i = 0; i < size; ++i) {
      if (expected.outcomes[i].count == 0) continue;
      ASSERT_EQ(actual.solutions[i], expected.solutions[i]) << to_string(puzzles[i]);
    }
  }
}

TEST_P(TextbookTest, AgreesOnCountsAndGivesRealSolutions) {
  const std::vector<Grid> puzzles = random_puzzles(700);
  const Answers most = test::answers_of(textbook, puzzles, {200, Wanted::kCountOnly});
  for (const std::uint64_t limit : {1, 2, 7, 200}) {
    const Answers actual = solve(puzzles, {limit, Wanted::kAnySolution});
    EXPECT_EQ(solve(puzzles, {limit, Wanted::kCountOnly}).outcomes, actual.outcomes);
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      const std::uint64_t count = std::min(limit, most.outcomes[i].count);
      ASSERT_EQ(actual.outcomes[i], Outcome{count}) << to_string(puzzles[i]);
      ASSERT_TRUE(count == 0 || test::solves(puzzles[i], actual.solutions[i]));
    }
  }
}

TEST_P(TextbookTest, AgreesOnPencilmarks) {
  const Pencilmarked batch(530);
  const Listing expected = textbook_listing(batch);
  const Answers smallest = solve(batch.sets, {kNoLimit, Wanted::kSmallestSolution});
  const Answers any = solve(batch.sets, {2, Wanted::kAnySolution});
  const auto cells = [](const Grid& grid) { return Cells(grid.begin(), grid.end()); };
  for (std::size_t i = 0; i < expected.size(); ++i) {
    ASSERT_EQ(smallest.outcomes[i], Outcome{expected[i].size()}) << i;
    if (expected[i].empty()) continue;
    ASSERT_EQ(cells(smallest.solutions[i]), expected[i].front()) << i;
    ASSERT_TRUE(
        std::binary_search(expected[i].begin(), expected[i].end(), cells(any.solutions[i])));
  }
}

TEST_P(TextbookTest, ListsTheSameSolutions) {
  const Pencilmarked batch(140);
  const Listing expected = textbook_listing(batch);
  for (const std::uint64_t limit : {std::uint64_t{3}, kNoLimit}) {
    Listing actual(expected.size());
    std::vector<Outcome> outcomes(expected.size());
    kernel->enumerate(batch.sets, {limit}, outcomes, [&](std::size_t root, const Grid& solution) {
      actual[root].emplace_back(solution.begin(), solution.end());
    });
    for (std::size_t i = 0; i < expected.size(); ++i) {
      std::sort(actual[i].begin(), actual[i].end());
      ASSERT_EQ(actual[i].size(), std::min<std::uint64_t>(limit, expected[i].size())) << i;
      ASSERT_EQ(outcomes[i], Outcome{actual[i].size()}) << i;
      ASSERT_TRUE(std::includes(expected[i].begin(), expected[i].end(), actual[i].begin(),
                                actual[i].end()));
    }
  }
}

}  // namespace
}  // namespace bitdoku
