// 512 lanes in plain vector extensions: the widest build's logic, on any CPU.
#include "bitslice/builds.hpp"

#define BITDOKU_BUILD wide
#define BITDOKU_LANES 512

#include "bitslice/lane_kernel.hpp"

namespace bitdoku::test {

using namespace engine;

std::unique_ptr<Kernel> make_wide_kernel() { return std::make_unique<wide::LaneKernel>(); }

Outcome count_by_narrowest_band(const CandidateSet& root) {
  Outcome outcome{};
  const wide::Task task = {.sets = {&root, 1}, .limit = kNoLimit, .outcomes = {&outcome, 1}};
  std::make_unique<wide::Search>()->run(task, {wide::Rule::kNarrowestBand, kNoLimit});
  return outcome;
}

}  // namespace bitdoku::test
