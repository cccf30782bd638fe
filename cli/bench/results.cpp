#include "bench/results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/terminal.hpp"

namespace bitdoku::cli::bench {
namespace {

double median_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

Timing timing_of(const std::vector<Sample>& samples,
                 const std::function<double(const Sample&)>& seconds_of) {
  std::vector<double> values;
  values.reserve(samples.size());
  for (const Sample& sample : samples) values.push_back(seconds_of(sample) / sample.passes);
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  Timing timing = {median_of(values), *least, *most};
  for (double& value : values) value = std::abs(value - timing.median);
  timing.spread = timing.median > 0 ? median_of(values) / timing.median : 0;
  return timing;
}

}  // namespace

Sample& Sample::operator+=(const Sample& other) {
  passes += other.passes;
  seconds += other.seconds;
  for (std::size_t stage = 0; stage < stage_seconds.size(); ++stage) {
    stage_seconds[stage] += other.stage_seconds[stage];
  }
  serial_seconds += other.serial_seconds;
  cpu_seconds += other.cpu_seconds;
  effort += other.effort;
  return *this;
}

std::string Result::label() const {
  if (is_peer()) return solver;
  return fmt::format("{}{}{}, {}", solver, isa.empty() ? "" : ", ", isa,
                     counted(threads, "thread"));
}

Timing Result::timing() const { return timing_of(samples, &Sample::seconds); }

Timing Result::cpu_timing() const { return timing_of(samples, &Sample::cpu_seconds); }

Timing Result::stage_timing(std::size_t stage) const {
  return timing_of(samples, [stage](const Sample& sample) { return sample.stage_seconds[stage]; });
}

Sample Result::total() const {
  Sample total;
  for (const Sample& sample : samples) total += sample;
  return total;
}

std::string Group::title() const {
  constexpr std::array<std::string_view, kModeNames.size()> kWork = {
      "Uniqueness proven", "First solution", "Counting to 2"};
  return fmt::format("{}, {}", kWork[static_cast<std::size_t>(mode)],
                     is_whole_process ? "whole processes" : "in the pipeline");
}

std::optional<double> Group::time_ratio(const Result& result) const {
  if (results.front().samples.empty() || result.samples.empty()) return std::nullopt;
  return result.timing().median / results.front().timing().median;
}

std::string InputFacts::identity() const {
  return fmt::format("{}-{}-{:016x}", format, bytes, fingerprint);
}

double nodes_per_puzzle(const InputFacts& facts, const Result& result) {
  const Sample total = result.total();
  return facts.per_puzzle(static_cast<double>(total.effort.nodes) / total.passes);
}

std::optional<double> lane_occupancy(const Result& result) {
  const Effort effort = result.total().effort;
  // With puzzles for another engine among them, the nodes are not the lanes' alone.
  if (effort.lane_slots == 0 || result.solver == engine::kEngineNames.front()) return std::nullopt;
  return static_cast<double>(effort.nodes) / static_cast<double>(effort.lane_slots);
}

std::optional<double> start_up_share(const Result& result) {
  if (!result.start_up_seconds) return std::nullopt;
  return std::min(1.0, *result.start_up_seconds / result.timing().least);
}

double serial_share(const Result& result) {
  const Sample total = result.total();
  return total.serial_seconds /
         std::accumulate(total.stage_seconds.begin(), total.stage_seconds.end(), 0.0);
}

}  // namespace bitdoku::cli::bench
