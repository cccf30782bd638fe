// Each constraint's propagator against its check, its JSON against itself, and the manual.
#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "formats/json/written_rules.hpp"
#include "json/samples.hpp"
#include "random_clues.hpp"
#include "rules/catalog.hpp"
#include "rules/identity.hpp"
#include "solvers/conflict.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;

struct Answer {
  std::uint64_t count = 0;
  Cells smallest;

  friend bool operator==(const Answer&, const Answer&) = default;
};

Answer solve(EngineKind engine, const Puzzle& puzzle, std::uint64_t limit = 300) {
  const Puzzle* const puzzles[] = {&puzzle};
  Outcome outcome{};
  Answer answer;
  Solver({engine}).solve(puzzles, {limit, Wanted::kSmallestSolution}, {&outcome, 1},
                         {&answer.smallest, 1});
  answer.count = outcome.count;
  return answer;
}

Puzzle empty(const Rules& rules) { return {rules, Cells(rules.shape.cells())}; }

// A grid under the rules, from a first row in a random order. Empty if there is none.
Cells random_solution(const Rules& rules, Random& random) {
  Puzzle puzzle = empty(rules);
  const int side = rules.shape.side;
  for (int cell = 0; cell < side; ++cell) puzzle.givens[cell] = static_cast<std::uint8_t>(cell + 1);
  std::span row(puzzle.givens.data(), side);
  random.shuffle(row);
  return solve(EngineKind::kPropagate, puzzle, 1).smallest;
}

// Mostly clues that some grid obeys, with enough of its digits to keep plain backtracking short.
Puzzle random_puzzle(std::span<const Constraint* const> constraints, const Shape& shape,
                     Random& random) {
  Puzzle puzzle = empty({shape});
  Cells grid = random_solution(puzzle.rules, random);
  for (const Constraint* constraint : constraints) {
    const bool is_global =
        is_flag(*constraint) || constraint == &kNegative || constraint == &kRegion;
    for (int attempt = random.below(8) == 0 ? 0 : 40; attempt >= 0; --attempt) {
      Rules rules = puzzle.rules;
      add_random_clue(*constraint, rules, random);
      if (attempt > 0 && !is_global && find_breach(rules, grid, {""})) continue;
      puzzle.rules = rules;
      break;
    }
    if (const Cells own = is_global ? random_solution(puzzle.rules, random) : Cells(); !own.empty())
      grid = own;
  }
  const int percent = shape.side == 4 ? 5 : shape.side <= 6 ? 30 : shape.side == kSide ? 42 : 70;
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    if (static_cast<int>(random.below(100)) < percent) puzzle.givens[cell] = grid[cell];
  }
  return puzzle;
}

Shape shape_for(int index) {
  const Shape shapes[] = {Shape::boxed(2, 2), Shape::boxed(2, 3), Shape::latin(5),
                          Shape::boxed(2, 3), Shape{}};
  return shapes[index % std::size(shapes)];
}

class EachConstraint : public testing::TestWithParam<const Constraint*> {};

TEST_P(EachConstraint, PropagatesToTheCountsOfPlainBacktracking) {
  const std::vector constraints(is_flag(*GetParam()) ? 1 : 3, GetParam());
  int solvable = 0;
  int narrowed = 0;
  for (int index = 0; index < 40; ++index) {
    Random random(5, index);
    const Puzzle puzzle = random_puzzle(constraints, shape_for(index), random);
    const Answer expected = solve(EngineKind::kBacktrack, puzzle);
    ASSERT_EQ(solve(EngineKind::kPropagate, puzzle), expected) << rules_as_json(puzzle.rules);
    ASSERT_EQ(solve(EngineKind::kAuto, puzzle), expected) << rules_as_json(puzzle.rules);
    if (expected.count > 0) {
      ++solvable;
      EXPECT_FALSE(find_breach(puzzle.rules, expected.smallest, {""}));
    }
    narrowed +=
        solve(EngineKind::kAuto, {{puzzle.rules.shape}, puzzle.givens}).count > expected.count;
  }
  EXPECT_GT(solvable, 0);
  EXPECT_GT(narrowed, 0);
}

// Beyond 16 digits, sums go by bounds alone.
TEST_P(EachConstraint, AgreesOnALargeGrid) {
  if (is_flag(*GetParam()) || GetParam() == &kNegative || GetParam() == &kRegion) return;
  Random random(6);
  const Puzzle puzzle = random_puzzle(std::vector(3, GetParam()), Shape::boxed(3, 6), random);
  EXPECT_EQ(solve(EngineKind::kPropagate, puzzle, 5), solve(EngineKind::kBacktrack, puzzle, 5));
}

TEST_P(EachConstraint, ReadsBackWhatItWrites) {
  const Constraint& constraint = *GetParam();
  for (int index = 0; index < 20; ++index) {
    Random random(7, index);
    Rules rules;
    add_random_clue(constraint, rules, random);
    const std::string json = constraint.write(rules.clues, kSide);
    Rules again;
    io::json::read_rule(constraint.key, json, again);
    ASSERT_EQ(again, rules) << json;
  }
}

INSTANTIATE_TEST_SUITE_P(Rules, EachConstraint,
                         testing::ValuesIn(all_constraints().begin(), all_constraints().end()),
                         [](const auto& tested) { return std::string(tested.param->key); });

TEST(Rules, Combine) {
  for (int index = 0; index < 200; ++index) {
    Random random(8, index);
    std::vector<const Constraint*> constraints;
    while (constraints.size() < 5) {
      const Constraint* constraint = all_constraints()[random.below(all_constraints().size())];
      if (!is_flag(*constraint) || random.below(4) == 0) constraints.push_back(constraint);
    }
    const Puzzle puzzle = random_puzzle(constraints, shape_for(index), random);
    ASSERT_EQ(solve(EngineKind::kAuto, puzzle), solve(EngineKind::kBacktrack, puzzle))
        << rules_as_json(puzzle.rules);
  }
}

Puzzle read_4x4(const std::string& members) {
  const Reading reading =
      read_bytes(expand("{'puzzle':'................'," + members + "}"), reading_everything());
  EXPECT_EQ(reading.cells(), Texts{"................"}) << members << reading.error;
  return empty(reading.records.at(0).all_rules);
}

TEST(Manual, HasAnExampleOfEachRuleWithItsCount) {
  std::ifstream page(BITDOKU_RULES_PAGE);
  std::set<const Constraint*> shown;
  for (std::string line; std::getline(page, line);) {
    const std::size_t start = line.find("| `\"");
    if (start == std::string::npos) continue;
    const std::size_t end = line.find("` | ", start);
    const Puzzle puzzle = read_4x4(line.substr(start + 3, end - start - 3));
    for (const EngineKind engine : {EngineKind::kAuto, EngineKind::kBacktrack}) {
      EXPECT_EQ(solve(engine, puzzle).count, std::stoul(line.substr(end + 4))) << line;
    }
    EXPECT_EQ(read_4x4("'rules':" + rules_as_json(puzzle.rules)).rules, puzzle.rules) << line;
    for (const Clue& clue : puzzle.rules.clues) shown.insert(clue.constraint);
  }
  EXPECT_EQ(shown.size(), all_constraints().size());
}

TEST(Breach, NamesTheConstraintAndItsCells) {
  const Cells grid = {1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1};
  const std::vector<std::tuple<std::string, std::string, std::vector<int>>> cases = {
      {"'thermo':[['r1c2','r1c1']]",
       "the thermometer at r1c2 does not rise from its bulb (r1c2 r1c1)",
       {1, 0}},
      {"'anti_knight':true", "r1c1 and r2c3 are both 1 in cells a knight's move apart", {0, 6}},
      {"'non_consecutive':true", "the neighbours r1c1 and r1c2 are consecutive", {0, 1}},
      {"'negative':['xv']", "the neighbours r1c2 and r1c3 would need an X or a V", {1, 2}},
      {"'even':['r1c2','r1c3']", "the even cell at r1c3 is odd", {2}},
      {"'maximum':['r1c1','r1c2']",
       "the maximum at r1c1 is not above its neighbours (r1c1 r2c1)",
       {0, 4}},
      {"'regions':'AAABCCABCDDBCDDB'", "r1c1 and r2c3 are both 1 in the region at r1c1", {0, 6}},
  };
  for (const auto& [members, description, cells] : cases) {
    const Breach breach = find_breach(read_4x4(members).rules, grid, {}).value_or(Breach{});
    EXPECT_EQ(breach.description, description);
    EXPECT_EQ(breach.cells, cells);
  }
}

TEST(Rules, HaveOneIdentityHoweverTheyAreSpelled) {
  const auto identity = [](const std::string& members) {
    return identity_of(read_4x4(members).rules);
  };
  const std::vector<std::pair<std::string, std::string>> alike = {
      {"'odd':['r1c1'],'thermo':[['r1c2','r1c3']]",
       "'thermometer':[{'lines':[['R1C2','R1C3']]}],'odd':[{'cell':'R1C1'}]"},
      {"'regions':'AAABACBBCCDBCDDD'",
       "'jigsaw':true,'regions':[[9,9,9,1],[9,2,1,1],[2,2,3,1],[2,3,3,3]]"},
      {"'regions':'AAABACBBCCDBCDDD'", "'regions':['xxxy','xzyy','zzwy','zwww']"},
      {"'white_dots':[['r1c1','r1c2']]", "'difference':[{'cells':[[0,1],[0,0]],'value':'1'}]"},
      {"'anti_knight':true", "'rules':['Anti-Knight']"},
      {"'odd':['r1c1']", R"('odd':'[\'r1c1\']')"},
      {"'little_killers':[{'sum':5,'cells':['r1c3','r2c4']}]",
       "'littlekillersum':[{'cell':'R0C2','direction':'DR','value':'5'}]"},
      {"'x_sums':{'right':[null,7,null,null]}", "'xsum':[{'cell':'R2C5','value':'7'}]"},
  };
  for (const auto& [one, other] : alike) EXPECT_EQ(identity(one), identity(other)) << other;
  EXPECT_NE(identity("'thermo':[['r1c2','r1c3']]"), identity("'thermo':[['r1c3','r1c2']]"));
  EXPECT_NE(identity("'odd':['r1c1']"), identity("'even':['r1c1']"));
}

}  // namespace
}  // namespace bitdoku::test
