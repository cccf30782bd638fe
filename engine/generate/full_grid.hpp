#pragma once

#include "core/grid.hpp"
#include "core/random.hpp"

namespace bitdoku::engine {

// Any solved grid can come out, though not all with quite the same chance. It uses no solver, so a
// seed gives the same grid under every engine.
Grid draw_full_grid(Random& random);

}  // namespace bitdoku::engine
