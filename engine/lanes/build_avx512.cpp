#include "lanes/board.hpp"

#define BITDOKU_BUILD avx512
#define BITDOKU_LANES 32

BITDOKU_BEGIN_TARGET("avx2,avx512f,avx512bw,avx512vl")
#include "lanes/vector_board.hpp"
BITDOKU_END_TARGET

namespace bitdoku::engine::lanes {

std::unique_ptr<Board> make_avx512_board() {
  return std::make_unique_for_overwrite<avx512::VectorBoard>();
}

}  // namespace bitdoku::engine::lanes
