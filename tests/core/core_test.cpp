#include <gtest/gtest.h>

#include "core/bytes.hpp"
#include "core/candidate_set.hpp"
#include "core/error.hpp"
#include "core/notation.hpp"
#include "core/rules.hpp"
#include "support/puzzles.hpp"

namespace bitdoku {
namespace {

TEST(Bytes, KeepsItsTextAndItsAlignment) {
  const auto place_of = [](const char* at) { return reinterpret_cast<std::uintptr_t>(at) % 64; };
  Bytes bytes;
  EXPECT_EQ(place_of(bytes.room_aligned_with(64 * 9 + 63, 3)), 63U);
  bytes.append("abc");
  bytes.append(std::string(1000, 'd'));
  EXPECT_EQ(bytes.view(), "abc" + std::string(1000, 'd'));
  bytes.clear();
  bytes.room_aligned_with(5, 1);
  bytes.clear();
  EXPECT_EQ(place_of(bytes.data()), 0U);
}

TEST(Grid, SurvivesARoundTripThroughText) {
  EXPECT_EQ(to_string(grid_from_string(test::kUniquePuzzle)), test::kUniquePuzzle);
  EXPECT_EQ(count_clues(grid_from_string(test::kConflictPuzzle)), 2);
  EXPECT_THROW(grid_from_string("123"), Error);
}

TEST(CandidateSet, ChangesOneCellAtATime) {
  for (int cell = 0; cell < kCells; ++cell) {
    CandidateSet set = CandidateSet::everything();
    set.keep_only(cell, 0b100000100);
    for (int other = 0; other < kCells; ++other) {
      ASSERT_EQ(set.digits(other), other == cell ? 0b100000100 : CandidateSet::kAllDigits);
    }
    set.add(cell, CandidateSet::kAllDigits);
    EXPECT_EQ(set.bytes, CandidateSet::everything().bytes);
  }
}

TEST(Rules, NumberWideBoxesAlongTheirBands) {
  const std::vector<Unit> units = units_of({.shape = Shape::boxed(2, 3), .anti_diagonal = true});
  ASSERT_EQ(units.size(), 19U);
  EXPECT_EQ(units[15].name, "box 4");
  EXPECT_EQ(units[15].cells, (std::vector{15, 16, 17, 21, 22, 23}));
  EXPECT_EQ(units[18].cells, (std::vector{5, 10, 15, 20, 25, 30}));
}

TEST(Notation, NeverWritesABlankAsASymbol) {
  const Cells cells = {1, 0, 12};
  EXPECT_EQ(Notation{"0123456789abcdef"}.spell(cells, '0'), "0.b");
  EXPECT_EQ(Notation{""}.spell(cells, '0'), "1 0 12");
}

}  // namespace
}  // namespace bitdoku
