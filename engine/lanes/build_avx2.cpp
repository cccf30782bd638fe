#include "lanes/board.hpp"

#define BITDOKU_BUILD avx2
#define BITDOKU_LANES 16

BITDOKU_BEGIN_TARGET("avx2")
#include "lanes/vector_board.hpp"
BITDOKU_END_TARGET

namespace bitdoku::engine::lanes {

std::unique_ptr<Board> make_avx2_board() {
  return std::make_unique_for_overwrite<avx2::VectorBoard>();
}

}  // namespace bitdoku::engine::lanes
