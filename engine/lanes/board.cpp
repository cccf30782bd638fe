#include "lanes/board.hpp"

#include <algorithm>
#include <string>

#include "core/error.hpp"

namespace bitdoku::engine::lanes {

// No build here needs more than the classic kernel's build of the same name.
std::unique_ptr<Board> make_board(Isa isa) {
  if (std::ranges::count(supported_isas(), isa) == 0) {
    throw Error(std::string("this CPU cannot run the ").append(name_of(isa)) + " kernel");
  }
#ifdef __x86_64__
  if (isa == Isa::kAvx512) return make_avx512_board();
  if (isa == Isa::kAvx2) return make_avx2_board();
#endif
  return make_portable_board();
}

}  // namespace bitdoku::engine::lanes
