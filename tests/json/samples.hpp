#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "fuzz/properties.hpp"
#include "fuzz/reading.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {

using Texts = std::vector<std::string>;
using Lines = std::vector<std::uint64_t>;

inline const std::string kA = kUniquePuzzle;
inline const std::string kB = kMultiplePuzzle;
inline const std::string kC = kUnsolvablePuzzle;
inline const std::string kS = kUniqueSolution;

// JSON without the backslashes: ' stands for ", and $A, $B, $C and $S for the grids above.
inline std::string expand(std::string_view sketch) {
  std::string text;
  for (std::size_t at = 0; at < sketch.size(); ++at) {
    if (sketch[at] == '$') {
      const char name = sketch[++at];
      text += name == 'A' ? kA : name == 'B' ? kB : name == 'C' ? kC : kS;
    } else {
      text += sketch[at] == '\'' ? '"' : sketch[at];
    }
  }
  return text;
}

// Also checks that the size of reads makes no difference.
inline Reading read(std::string_view sketch, const ReadOptions& options = reading_everything()) {
  const std::string bytes = expand(sketch);
  EXPECT_EQ(broken_property(bytes, options), "") << sketch;
  return read_bytes(bytes, options);
}

inline ReadRecord read_one(std::string_view sketch, const ReadOptions& options = {}) {
  const Reading reading = read(sketch, reading_everything(options));
  EXPECT_EQ(reading.error, "") << sketch;
  EXPECT_EQ(reading.records.size(), 1) << sketch;
  return reading.records.empty() ? ReadRecord{} : reading.records[0];
}

// Every subset of the records makes a file that gives those records back.
inline void expect_subsets_read_back(std::string_view sketch) {
  const Reading all = read(sketch);
  ASSERT_EQ(all.error, "") << sketch;
  for (std::uint64_t chosen = 0; chosen < std::uint64_t{1} << all.records.size(); ++chosen) {
    Texts expected;
    for (std::size_t record = 0; record < all.records.size(); ++record) {
      if ((chosen >> record & 1) != 0) expected.push_back(all.records[record].cells);
    }
    const Reading again = read_bytes(all.copy(chosen), reading_everything());
    EXPECT_EQ(again.error, "") << all.copy(chosen);
    EXPECT_EQ(again.cells(), expected) << all.copy(chosen);
  }
}

}  // namespace bitdoku::test
