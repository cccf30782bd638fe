#include "bitslice/builds.hpp"

#define BITDOKU_BUILD avx2
#define BITDOKU_LANES 256

BITDOKU_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
#include "bitslice/lane_kernel.hpp"
BITDOKU_END_TARGET

namespace bitdoku::engine {

std::unique_ptr<Kernel> make_avx2_kernel() { return std::make_unique<avx2::LaneKernel>(); }

}  // namespace bitdoku::engine
