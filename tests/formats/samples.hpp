// Text inputs, sketched around a few known grids.
#pragma once

#include <gtest/gtest.h>

#include "listing.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {

inline const std::string kOne = kUniquePuzzle;
inline const std::string kTwo = kMultiplePuzzle;
inline const std::string kShort = kOne.substr(1);
inline const std::string kSolved = kUniqueSolution;
using Lines = std::vector<std::uint64_t>;

// Fills in $1, $2, $s (the solution), $- (a puzzle that is a cell short) and $g (a grid of $1).
inline std::string with_puzzles(std::string text) {
  text = replaced(replaced(replaced(text, "$1", kOne), "$2", kTwo), "$s", kSolved);
  return replaced(replaced(text, "$-", kShort), "$g", join(rows_of_grid(kOne), "\n"));
}

inline Listing read(const std::string& pattern, const ReadOptions& options = {}) {
  return read_text(with_puzzles(pattern), options);
}

// Compares the records with a list such as "$1 ! $2".
inline void expect_records(const std::string& pattern, const std::string& records,
                           const ReadOptions& options = {}) {
  SCOPED_TRACE(pattern);
  EXPECT_EQ(join(read(pattern, options).puzzles, " "), with_puzzles(records));
}

}  // namespace bitdoku::test
