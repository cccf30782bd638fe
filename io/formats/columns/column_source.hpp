#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cells/read_options.hpp"
#include "formats/columns/chunk.hpp"
#include "pipeline/stages.hpp"

namespace bitdoku::io {

struct ColumnInput {
  std::string name;
  std::string format = "columns";
  std::array<std::string, 3> role_names;  // of the puzzles, the solutions and the clue counts
  std::vector<std::string> field_names;   // of Chunk::fields, which a run may not ask for
  std::vector<std::string> rule_names;    // of Chunk::rules
  bool has_solutions = false;
  std::optional<std::uint64_t> total_bytes;
  bool is_strict = false;  // a malformed record is an Error, as befits a function's argument

  // A chunk lasts until the next call.
  std::function<std::optional<Chunk>()> next_chunk;
};

// A row is a line. Having no text of its own, a record's Batch::raw() is a reference for whoever
// copies it: "INPUT ROW\n", both from 0.
std::unique_ptr<Source> open_columns(ColumnInput input, const ReadOptions& options);

}  // namespace bitdoku::io
