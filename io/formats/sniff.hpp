#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cells/read_options.hpp"
#include "core/records.hpp"
#include "formats/columns/column_source.hpp"

namespace bitdoku::io {

// What detection decided about one input.
struct Sniffed {
  std::string name;       // as messages give it
  std::string container;  // "plain", "gzip", "zstd", ...
  std::string encoding;   // "utf-8", "windows-1252", "utf-16le" or "utf-16be"
  std::string format;     // as --from spells it
  Shape shape;
  std::string symbols;  // lowest first; empty for decimal numbers

  // As --puzzle-field would name them. Empty if there is none, or the format has no named fields.
  std::string puzzle_field;
  std::string solution_field;
  std::string clues_field;
  std::vector<std::string> other_fields;  // those that --keep carries
  bool has_solutions = false;

  SkipCounts skipped;                // among the first thousand records or so
  std::vector<std::string> options;  // the arguments that state all this: "--from", "csv", ...
  std::string shard_obstacle;        // "it is compressed"; empty if --shard can cut it

  std::optional<std::uint64_t> stated_records;  // by a count line
  std::uint64_t stated_records_line = 0;
};

// Reads the start of an input, given as to open_inputs(). Throws Error where reading it would.
Sniffed sniff(const std::string& input, const ReadOptions& options);

Sniffed sniff(const ColumnInput& columns, const ReadOptions& options);

}  // namespace bitdoku::io
