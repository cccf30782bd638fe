#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bytes/output.hpp"
#include "cells/read_options.hpp"
#include "pipeline/pipeline.hpp"
#include "solvers/solver.hpp"
#include "writers/write_options.hpp"

namespace bitdoku::ops {

inline constexpr int kMostThreads = 1024;
inline constexpr std::uint64_t kDefaultLimit = 10000;  // of solutions counted or listed

// What every operation can be told. Each adds its own members in a type derived from this.
struct Request {
  std::vector<std::string> files;
  io::ReadOptions read;

  std::string output_path;
  io::OutputMode output_mode = io::OutputMode::kWhenWhole;  // of a table
  io::WriteOptions write;  // as given; table_options() completes it
  std::optional<io::TableFormat> format;
  std::optional<char> delimiter;

  engine::SolverChoice solver;
  double timeout_seconds = 0;  // of solver time for one puzzle; 0 is none
  PipelineOptions pipeline;

  // `files`, or standard input.
  std::vector<std::string> inputs() const;

  // For a table written to `path`, whose extension picks the format unless `format` does.
  io::WriteOptions table_options(const std::string& path) const;

  // Throws Error if a member is out of its range.
  void check() const;
};

// Throws Error if standard input is in these lists of files more than once.
void require_one_standard_input(const std::vector<std::vector<std::string>>& lists);

}  // namespace bitdoku::ops
