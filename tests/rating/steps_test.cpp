// Replays the steps behind ratings on plain pencilmarks.
#include <gtest/gtest.h>

#include <set>

#include "generate/generator.hpp"
#include "pipeline/threads.hpp"
#include "rated_puzzles.hpp"
#include "rating/rater.hpp"
#include "rating/step_text.hpp"

namespace bitdoku {
namespace {

using namespace engine;
using namespace test;

ErSteps steps_of(std::string_view text, const RatingLimits& limits = {}) {
  const Grid puzzle = grid_from_string(text);
  ErSteps steps;
  Rater().explain(puzzle, solution_of(puzzle), steps, limits);
  return steps;
}

bool are_rivals(Candidate one, Candidate other) {
  if (one.cell == other.cell) return one.digit != other.digit;
  return one.digit == other.digit &&
         (row_of(one.cell) == row_of(other.cell) || column_of(one.cell) == column_of(other.cell) ||
          box_of(one.cell) == box_of(other.cell));
}

// No other mark is left in its cell, or for its digit in one of its units.
bool is_single(const Worksheet& sheet, Candidate mark) {
  if ((sheet.marks(mark.cell) & ~only_digit(mark.digit)) == 0) return true;
  return std::ranges::any_of(kGeometry.cell_units[mark.cell], [&](int unit) {
    return std::ranges::none_of(kGeometry.unit_cells[unit], [&](int cell) {
      return cell != mark.cell && sheet.allows({cell, mark.digit});
    });
  });
}

void check_chains(const Worksheet& sheet, const ErStep& step);

// Each node must follow from those that it names, and from nothing else.
void check_chain(const Worksheet& sheet, const Chain& chain) {
  for (const Inference& node : std::span(chain).subspan(1)) {
    const Candidate mark = candidate_of(node.claim.mark);
    ASSERT_FALSE(node.from.empty());
    if (!node.claim.is_on && node.inner.empty()) {
      const Claim cause = chain.at(node.from.front()).claim;
      ASSERT_TRUE(cause.is_on && are_rivals(candidate_of(cause.mark), mark));
      continue;
    }
    Worksheet left = sheet;
    for (const int parent : node.from) {
      const Claim cause = chain.at(parent).claim;
      ASSERT_FALSE(cause.is_on);
      left.remove(cell_of(cause.mark), 1U << index_of(cause.mark));
    }
    if (node.claim.is_on) {
      ASSERT_TRUE(is_single(left, mark));
    } else {
      check_chains(left, node.inner.front());
    }
  }
}

void check_chains(const Worksheet& sheet, const ErStep& step) {
  for (const Chain& chain : step.chains) check_chain(sheet, chain);
  if (step.chains.empty() || step.lead.argument == Argument::kContradiction) return;
  for (const Chain& chain : step.chains) ASSERT_EQ(chain.back().claim, step.lead.conclusion);
}

// Returns the techniques that were used.
std::set<Method> replay(const Grid& puzzle, const Grid& solution) {
  static Rater rater;
  SCOPED_TRACE(to_string(puzzle));
  ErSteps steps;
  const std::optional<ErRating> rating = rater.explain(puzzle, solution, steps);
  EXPECT_EQ(rating, rater.rate(puzzle, solution));

  Worksheet sheet(puzzle);
  std::set<Method> methods;
  int hardest = 0;
  for (const ErStep& step : steps) {
    check_chains(sheet, step);
    EXPECT_NE(step.placed.has_value(), !step.removed.empty());
    for (const Mark mark : step.removed) {
      const auto [cell, digit] = candidate_of(mark);
      EXPECT_TRUE(sheet.allows({cell, digit}) && digit != solution[cell]) << to_words(step);
      sheet.remove(cell, only_digit(digit));
    }
    if (step.placed) sheet.place(candidate_of(*step.placed));
    hardest = std::max(hardest, step.rating);
    methods.insert(step.method);
  }
  EXPECT_EQ(sheet.digits(), solution);
  EXPECT_EQ(rating.value().er, hardest);
  return methods;
}

std::set<Method> replay(const Rated& rated) {
  const Grid puzzle = grid_from_string(rated.puzzle);
  return replay(puzzle, solution_of(puzzle));
}

TEST(Steps, NeverRemoveADigitOfTheSolution) {
  for (const NewPuzzle& made : generate({.seed = 14}, 400)) replay(made.puzzle, made.solution);
}

TEST(Steps, OfEveryTechniqueHold) {
  std::set<Method> methods = replay(kEscargot);
  for (const Rated& rated : kRatedBySerate) methods.merge(replay(rated));
  for (int method = 0; method <= static_cast<int>(Method::kNestedChains); ++method) {
    // Wherever there is a direct claiming, there is a direct pointing.
    if (static_cast<Method>(method) == Method::kDirectClaiming) continue;
    EXPECT_TRUE(methods.contains(static_cast<Method>(method))) << kMethods[method].name;
  }
}

TEST(Steps, OfTheDeepestNestingHold) {
  EXPECT_TRUE(replay(kGoldenNugget).contains(Method::kNestedDynamic));
}

TEST(Steps, AreTheSameWhenThreadsShareThePuzzle) {
  const std::string alone = to_json(steps_of(kEscargot.puzzle));
  run_with_threads(
      3, [&] { EXPECT_EQ(to_json(steps_of(kEscargot.puzzle, {.may_share = true})), alone); });
}

// The first step of the puzzle with this rating that has it.
std::string hardest_step(int er) {
  ErSteps steps = steps_of(std::ranges::find(kRatedBySerate, er, &Rated::er)->puzzle);
  return to_words(ErSteps{*std::ranges::find(steps, er, &ErStep::rating)});
}

TEST(Steps, AreToldInWords) {
  EXPECT_EQ(hardest_step(17),
            "  1. Direct pointing (1.7): in box 5, 3 fits only in r4c5, r5c5 and r6c5, which lie "
            "in column 5; so in box 2, 3 is left only in r1c6.\n");
  EXPECT_EQ(hardest_step(46),
            "  1. Unique loop of type 4 (4.6): r4c1, r4c6, r5c1, r5c9, r6c6 and r6c9 cannot all be "
            "5 or 9, which could then trade places; and in box 4, 5 fits only in two of them. "
            "Remove 9 from r4c1 and r5c1.\n");
  EXPECT_EQ(hardest_step(66),
            "  1. X-Chain (6.6): (6)r9c6=(6)r9c7-(6)r6c7=(6)r6c4 has a true end. Remove 6 from "
            "r5c6.\n");
  EXPECT_EQ(hardest_step(88),
            "  1. Dynamic chains (8.8): every place for 7 in column 3 leads to r2c1<>7. Remove 7 "
            "from r2c1.\n"
            "       r2c3=7 -> r2c1<>7\n"
            "       r3c3=7 -> r2c1<>7\n"
            "       r8c3=7 -> r8c3<>5; r8c3=7 -> r8c3<>8 -> r9c3=8 -> r9c3<>5 -> r2c3=5 (with "
            "r8c3<>5) -> r2c3<>9 -> r2c1=9 -> r2c1<>7\n");
}

}  // namespace
}  // namespace bitdoku
