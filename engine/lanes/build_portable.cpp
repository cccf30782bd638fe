#include "lanes/board.hpp"

#define BITDOKU_BUILD portable
#define BITDOKU_LANES 8

#include "lanes/vector_board.hpp"

namespace bitdoku::engine::lanes {

std::unique_ptr<Board> make_portable_board() {
  return std::make_unique_for_overwrite<portable::VectorBoard>();
}

}  // namespace bitdoku::engine::lanes
