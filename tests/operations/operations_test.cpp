// The operations as a face sees them: typed requests in; rows, diagnostics and a summary out.
#include <gtest/gtest.h>

#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "operations/solve.hpp"
#include "operations/split.hpp"
#include "operations/validate.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {
namespace {

using namespace ops;

std::vector<Grid> mixed_puzzles() {
  std::vector<Grid> puzzles = {grid_from_string(kUniquePuzzle), grid_from_string(kMultiplePuzzle)};
  puzzles.resize(9, Grid{5, 5});
  puzzles.push_back(grid_from_string(kUniquePuzzle));
  return puzzles;
}

MemoryStorage storage_of(std::span<const Grid> puzzles) {
  return {{array_input("puzzles", {.rows = puzzles.size(), .puzzles = {.items = puzzles.data()}})},
          visit_batches(Order::kAny, [](const Batch&) {})};
}

// Without what depends on the clock.
std::string counts_in(Summary summary) {
  summary.totals = {.records = summary.totals.records, .line_breaks = summary.totals.line_breaks};
  return to_report(summary);
}

TEST(Diagnostics, LocateTheFirstFewBadRecordsAndCountTheRest) {
  const std::vector<Grid> puzzles = mixed_puzzles();
  MemoryStorage storage = storage_of(puzzles);
  std::vector<Diagnostic> told;
  const Summary summary = solve({{.files = {"puzzles"}}},
                                {storage, [&](const Diagnostic& each) { told.push_back(each); }});

  ASSERT_EQ(told.size(), 6U);
  for (std::size_t index = 0; index < 5; ++index) {
    EXPECT_EQ(told[index].kind, Diagnostic::Kind::kBadRecord);
    EXPECT_EQ(told[index].file, "puzzles");
    EXPECT_EQ(told[index].line, index + 3);
    EXPECT_EQ(told[index].subject, "conflict");
  }
  EXPECT_EQ(told[5].kind, Diagnostic::Kind::kMoreBadRecords);
  EXPECT_EQ(told[5].count, 2U);
  EXPECT_TRUE(summary.found_fault);
  EXPECT_EQ(summary.statuses["unique"], 2U);
}

TEST(Summaries, OfThePartsAddUpToThatOfTheWhole) {
  const std::vector<Grid> puzzles = mixed_puzzles();
  const auto validated = [](std::span<const Grid> part) -> Summary {
    MemoryStorage storage = storage_of(part);
    return validate({{.files = {"puzzles"}}}, {storage});
  };
  Summary sum = from_report(to_report(validated(std::span(puzzles).first(4))));
  sum += from_report(to_report(validated(std::span(puzzles).subspan(4))));
  EXPECT_EQ(sum.findings["conflict"], 7U);
  EXPECT_EQ(sum.figures["rejected_records"], 8U);
  EXPECT_EQ(counts_in(sum), counts_in(validated(puzzles)));
}

TEST(Summaries, SurviveTheirReport) {
  const std::vector<Grid> puzzles = mixed_puzzles();
  MemoryStorage storage = storage_of(puzzles);
  const Summary summary = split({{.files = {"puzzles"}}, {1, 1, 1}}, {storage});
  ASSERT_EQ(summary.part_sizes.size(), 3U);
  EXPECT_EQ(to_report(from_report(to_report(summary))), to_report(summary));
}

TEST(Requests, OutOfRangeAreRefused) {
  MemoryStorage storage = storage_of({});
  EXPECT_THROW(solve({{.files = {"puzzles"}, .timeout_seconds = -1}}, {storage}), Error);
  EXPECT_THROW(solve({{.files = {"puzzles"}, .pipeline = {.threads = -1}}}, {storage}), Error);
  EXPECT_THROW(split({{.files = {"puzzles"}}, {1, 0}}, {storage}), Error);
}

TEST(Batches, KeepAStateOfEachTypeApart) {
  Batch batch;
  batch.state<std::string>() = "kept";
  batch.state<std::vector<int>>() = {1, 2};
  batch.clear();
  EXPECT_EQ(batch.state<std::string>(), "kept");
  EXPECT_EQ(batch.state<std::vector<int>>().size(), 2U);
}

}  // namespace
}  // namespace bitdoku::test
