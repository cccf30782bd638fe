#include "single/builds.hpp"

#define BITDOKU_BUILD portable

#include "single/search.hpp"

namespace bitdoku::engine {

std::unique_ptr<SingleSolver> make_portable_single_solver() {
  return std::make_unique<single::portable::Search>();
}

}  // namespace bitdoku::engine
