// Reads a source to its end, into values that tests can compare.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/file_source.hpp"

namespace bitdoku::test {

using Strings = std::vector<std::string>;

// The lists have an element for each record. A malformed puzzle or solution is "!".
struct Reading {
  Strings puzzles, causes, stored, raw;
  Strings fields;  // "name=value;..."
  std::vector<std::uint64_t> lines;
  std::vector<int> clues;
  std::vector<Puzzle> side;  // of the side records only

  std::string format;
  Framing framing;
  Strings field_names;
  std::optional<std::uint64_t> stated_records;
  std::uint64_t line_breaks = 0;
  std::uint64_t bytes_in = 0;

  void add(const Batch& batch);
};

// Asks for stored solutions and fields too.
ReadOptions everything(ReadOptions options = {});

Reading read_all(Source& source, std::size_t batch_records = 1000);

// Reads with everything(), and checks that small reads, small batches and the fast paths agree.
Reading read_text(const std::string& text, const ReadOptions& options = {});

// The message of the Error that reading throws; empty if there is none.
std::string refusal_of(const std::string& text, const ReadOptions& options = {});
std::string refusal_of(Source& source);

std::string join(const Strings& pieces, const std::string& separator);
std::string replaced(std::string text, const std::string& from, const std::string& to);

// A line for each row of a packed grid, with `between` between its cells.
Strings rows_of_grid(const std::string& grid, const std::string& between = "");

std::string to_utf16(const std::string& ascii, bool is_big_endian);
std::string gzip(const std::string& text);
std::string zstd(const std::string& text);

}  // namespace bitdoku::test

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)
