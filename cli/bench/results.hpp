// What was measured, and the figures that follow from it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/settings.hpp"
#include "pipeline/pipeline.hpp"

namespace bitdoku::cli::bench {

// The sum of some passes over a whole input.
struct Sample {
  int passes = 0;
  double seconds = 0;
  std::array<double, kStageNames.size()> stage_seconds{};  // summed over threads
  double serial_seconds = 0;
  double cpu_seconds = 0;  // summed over threads
  Effort effort;

  Sample& operator+=(const Sample& other);
};

// Of the seconds that a pass took in each sample.
struct Timing {
  double median = 0;
  double least = 0;
  double most = 0;
  double spread = 0;  // the median absolute deviation, as a share of the median
};

struct Result {
  std::string solver;  // an engine, or a peer's name
  std::string isa;     // empty unless the kernel runs
  int threads = 0;     // 0 for a peer
  std::vector<Sample> samples;
  std::string failure;                     // why there are no samples
  std::optional<double> start_up_seconds;  // of a whole process

  bool is_peer() const { return threads == 0; }
  std::string label() const;  // "bitslice, avx2, 2 threads"

  Timing timing() const;
  Timing cpu_timing() const;
  Timing stage_timing(std::size_t stage) const;
  Sample total() const;
};

// Results that can be compared: the same input, the same work and the same kind of clock.
struct Group {
  Mode mode;
  bool is_whole_process;
  std::vector<Result> results;

  std::string_view mode_name() const { return kModeNames[static_cast<std::size_t>(mode)]; }
  std::string_view scope_name() const { return is_whole_process ? "process" : "pipeline"; }
  std::string title() const;

  // How many times as long as the first result this one took, if both have a time.
  std::optional<double> time_ratio(const Result& result) const;
};

struct InputFacts {
  std::string name;
  std::string format;  // of the file that is timed
  std::uint64_t bytes = 0;
  std::uint64_t puzzles = 0;
  std::uint64_t malformed = 0;
  std::uint64_t confirmed = 0;  // by a second engine
  std::uint64_t fingerprint = 0;

  // Tells the same work from other work, whatever the file is called.
  std::string identity() const;
  double per_second(double seconds) const { return static_cast<double>(puzzles) / seconds; }
  double per_puzzle(double amount) const { return amount / static_cast<double>(puzzles); }
};

struct InputResults {
  InputFacts facts;
  std::vector<Group> groups;
  std::vector<std::string> warnings;
};

struct Machine {
  std::string cpu;
  int threads = 0;
  std::string system;
  std::string compiler;
};

struct Results {
  Machine machine;
  Settings settings;
  std::vector<InputResults> inputs;
};

double nodes_per_puzzle(const InputFacts& facts, const Result& result);
std::optional<double> lane_occupancy(const Result& result);
double serial_share(const Result& result);
std::optional<double> start_up_share(const Result& result);

}  // namespace bitdoku::cli::bench
