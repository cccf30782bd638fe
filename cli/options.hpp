// The options that commands share, in groups. A command declares those that it honours.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cells/read_options.hpp"
#include "flags.hpp"
#include "pipeline/pipeline.hpp"
#include "shim.hpp"
#include "solvers/solver.hpp"
#include "writers/write_options.hpp"

namespace bitdoku::cli {

inline constexpr int kMostThreads = 1024;

struct CommonOptions {
  std::vector<std::string> files;
  ReadOptions read;

  std::string output_path;
  WriteOptions write;  // as given; table_options() completes it
  std::optional<TableFormat> format;
  std::optional<char> delimiter;

  SolverChoice solver;
  double timeout_seconds = 0;

  PipelineOptions pipeline;
  bool shows_stats = false;
  std::string report_path;
  bool is_quiet = false;

  void declare_input(Flags& flags);    // FILE..., --from, fields, sizes, --shard
  void declare_output(Flags& flags);   // -o alone
  void declare_table(Flags& flags);    // -o, --to, --columns and the like
  void declare_solver(Flags& flags);   // --engine, --isa
  void declare_timeout(Flags& flags);  // --timeout
  void declare_run(Flags& flags);      // -j, --stats, --report, -q
  void declare_all(Flags& flags);

  // `files`, or standard input.
  std::vector<std::string> inputs() const;

  // For a table written to `path`, whose extension picks the format unless --to did.
  WriteOptions table_options(const std::string& path) const;
};

// --limit N, where 0 is kNoLimit.
inline constexpr std::uint64_t kDefaultLimit = 10000;
void declare_limit(Flags& flags, const std::string& help, std::optional<std::uint64_t>& limit);

// "2x3"; throws Error if it is no box shape.
Shape parse_box(const std::string& text);

// "auto" is the fastest; throws Error if this CPU lacks the one named.
Isa parse_isa(const std::string& text);

}  // namespace bitdoku::cli
