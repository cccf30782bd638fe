#include "bitslice/builds.hpp"

#define BITDOKU_BUILD portable
#define BITDOKU_LANES 128

#include "bitslice/lane_kernel.hpp"

namespace bitdoku::engine {

std::unique_ptr<Kernel> make_portable_kernel() { return std::make_unique<portable::LaneKernel>(); }

}  // namespace bitdoku::engine
