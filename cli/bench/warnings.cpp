#include "bench/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace bitdoku::cli::bench {
namespace {

constexpr double kMostWaiting = 0.15;
constexpr double kMostStartUp = 0.2;

// The stages are timed by the wall clock, so what the CPU clock lacks of their sum was spent
// waiting.
double waiting_share(const Result& pipeline) {
  const Sample total = pipeline.total();
  const double busy = std::accumulate(total.stage_seconds.begin(), total.stage_seconds.end(), 0.0);
  return busy > 0 ? 1 - total.cpu_seconds / busy : 0;
}

}  // namespace

std::vector<std::string> warnings_about(const InputResults& input) {
  double waiting = 0, start_up = 0;
  std::string starter;
  for (const Group& group : input.groups) {
    for (const Result& result : group.results) {
      if (result.samples.empty()) continue;
      if (!group.is_whole_process) waiting = std::max(waiting, waiting_share(result));
      if (const double share = start_up_share(result).value_or(0); share > start_up) {
        start_up = share;
        starter = result.is_peer() ? result.label() : "bitdoku";
      }
    }
  }
  std::vector<std::string> warnings;
  if (waiting > kMostWaiting) {
    warnings.push_back(
        fmt::format("the machine was busy: threads waited for up to {:.0f}% of their time, so "
                    "compare CPU times",
                    100 * waiting));
  }
  if (start_up > kMostStartUp) {
    warnings.push_back(fmt::format(
        "starting up is {:.0f}% of the time of {}: to compare solvers, use more puzzles",
        100 * start_up, starter));
  }
  return warnings;
}

}  // namespace bitdoku::cli::bench
