#pragma once

#include "core/grid.hpp"

namespace bitdoku::engine {

// An isomorph of the grid that is the same for all of its isomorphs. It is as exact as the minlex
// and several times faster, but which isomorph it is may change from one release to the next.
Grid class_representative(const Grid& grid);

}  // namespace bitdoku::engine
