// What a search is asked for, and what it found. Every engine speaks these terms.
#pragma once

#include <cstdint>
#include <limits>

namespace bitdoku {

inline constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

enum class Wanted : std::uint8_t {
  kCountOnly,
  kAnySolution,
  kSmallestSolution,  // as a row-major string, among all solutions, whatever the limit
};

struct Goal {
  std::uint64_t limit = 2;  // stop once this many solutions are counted; at least 1
  Wanted wanted = Wanted::kAnySolution;
  double timeout_seconds = 0;  // of solver time for one puzzle; 0 is none
};

struct Outcome {
  std::uint64_t count;  // at most the limit
  bool timed_out;       // the count is then a lower bound, and the solution is unspecified

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

// Running totals of the work that a solver has done.
struct Effort {
  std::uint64_t nodes = 0;       // search nodes propagated, roots included
  std::uint64_t lane_slots = 0;  // nodes that there was room for; 0 for an engine without lanes

  Effort& operator+=(const Effort& other) {
    nodes += other.nodes;
    lane_slots += other.lane_slots;
    return *this;
  }
};

}  // namespace bitdoku
