#pragma once

#include <string>
#include <vector>

#include "bench/results.hpp"

namespace bitdoku::cli::bench {

struct Comparison {
  std::vector<std::string> messages;  // for the user; the last one sums up
  int compared = 0;
  int regressions = 0;
};

// The times of bitdoku in the JSON of an earlier run.
class Baseline {
 public:
  // Throws Error if the file is anything else.
  explicit Baseline(const std::string& path);

  // Those that it has times for, and this CPU can run.
  const std::vector<engine::Isa>& isas() const { return isas_; }

  // Whether it has a time of the propagate engine for these puzzles.
  bool has_propagate(const InputFacts& facts) const;

  // `tolerance` is the share by which a time may grow, on top of the old run's noise.
  Comparison compare(const Results& results, double tolerance) const;

 private:
  struct Entry {
    std::string file;
    std::string identity;  // of the puzzles
    std::string name;      // mode, scope and configuration
    Timing timing;
    bool is_matched = false;
  };

  void load(const std::string& path);
  static void compare_one(const InputFacts& facts, const std::string& name, const Result& result,
                          double tolerance, std::vector<Entry>& entries, Comparison& comparison);

  void note_isa(std::string_view name);

  std::string cpu_;
  std::vector<engine::Isa> isas_;
  std::vector<Entry> entries_;
};

}  // namespace bitdoku::cli::bench
