// 512 lanes in plain vector extensions: the widest build's logic, on any CPU.
#include "bitslice/builds.hpp"

#define BITDOKU_BUILD wide
#define BITDOKU_LANES 512

#include "bitslice/lane_kernel.hpp"

namespace bitdoku::test {

using namespace engine;

std::unique_ptr<Kernel> make_wide_kernel() { return std::make_unique<wide::LaneKernel>(); }

}  // namespace bitdoku::test
