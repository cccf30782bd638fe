#include <immintrin.h>

#include "single/builds.hpp"

#define BITDOKU_BUILD avx2
#define BITDOKU_WIDE_BOXES

BITDOKU_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
#include "single/search.hpp"
BITDOKU_END_TARGET

namespace bitdoku::engine {

std::unique_ptr<SingleSolver> make_avx2_single_solver() {
  return std::make_unique<single::avx2::Search>();
}

}  // namespace bitdoku::engine
