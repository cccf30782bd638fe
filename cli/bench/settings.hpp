// What `bitdoku bench` is asked to measure. See docs/benchmarking.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/search.hpp"
#include "solvers/solver.hpp"

namespace bitdoku::cli::bench {

// The work of `solve`, of `solve --first` and of `count --limit 2`.
enum class Mode : std::uint8_t { kUnique, kFirst, kCount };

inline constexpr std::array<std::string_view, 3> kModeNames = {"unique", "first", "count"};

constexpr Goal goal_of(Mode mode) {
  if (mode == Mode::kFirst) return {1, Wanted::kAnySolution};
  return {2, mode == Mode::kUnique ? Wanted::kSmallestSolution : Wanted::kCountOnly};
}

struct Configuration {
  engine::SolverChoice solver;
  int threads = 1;
};

struct Peer {
  std::string name;
  std::string command;  // for the shell, with {file}, {output} and {limit} yet to be filled in
};

struct Settings {
  std::vector<Mode> modes = {Mode::kUnique, Mode::kFirst};
  std::vector<engine::EngineKind> engines = {engine::EngineKind::kAuto};
  std::vector<engine::Isa> isas = {engine::supported_isas().back()};
  std::vector<int> thread_counts;
  std::vector<Peer> peers;

  std::optional<std::uint64_t> seed;
  std::uint64_t most_records = kNoLimit;

  int warm_ups = 1;
  int repeats = 5;
  double sample_seconds = 0.1;
  double timeout_seconds = 60;
  double cross_check_seconds = 1;

  bool has(Mode mode) const { return std::find(modes.begin(), modes.end(), mode) != modes.end(); }
};

}  // namespace bitdoku::cli::bench
