// Reads a source to its end, into a list for each property of its records.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/file_source.hpp"
#include "fuzz/reading.hpp"
#include "saving.hpp"
#include "support/puzzles.hpp"

namespace bitdoku::test {

inline const std::string kLine = kUniquePuzzle + "\n";

using namespace io;

// The lists have an element for each record. A malformed puzzle or solution is "!".
struct Listing {
  Strings puzzles, causes, stored, raw;
  Strings fields;  // "name=value;..."
  std::vector<std::uint64_t> lines;
  std::vector<int> clues;
  std::vector<Puzzle> general;  // of the general records only

  std::string format;
  Framing framing;
  Strings field_names;
  std::optional<std::uint64_t> stated_records;
  SkipCounts skipped;
  std::uint64_t line_breaks = 0;
  std::uint64_t bytes_in = 0;

  void add(const Batch& batch);
};

Listing read_all(Source& source, std::size_t batch_records = 1000);

// Reads with reading_everything(), and checks that small reads, small batches, the fast paths and
// the portable loops agree.
Listing read_text(const std::string& text, const ReadOptions& options = {});

// The message of the Error that reading throws; empty if there is none.
std::string refusal_of(const std::string& text, const ReadOptions& options = {});
std::string refusal_of(Source& source);

}  // namespace bitdoku::test

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)
