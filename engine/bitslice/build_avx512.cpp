#include <immintrin.h>

#include "bitslice/builds.hpp"

#define BITDOKU_BUILD avx512
#define BITDOKU_LANES 512
#define BITDOKU_TERNARY_LOGIC

BITDOKU_BEGIN_TARGET("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vl")
#include "bitslice/lane_kernel.hpp"
BITDOKU_END_TARGET

namespace bitdoku::engine {

std::unique_ptr<Kernel> make_avx512_kernel() { return std::make_unique<avx512::LaneKernel>(); }

}  // namespace bitdoku::engine
