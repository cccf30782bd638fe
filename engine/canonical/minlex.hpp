// Canonical forms of 9x9 grids: two grids have the same one exactly when they are isomorphic.
// Every function takes any grid, from empty to full, whether or not its givens clash.
#pragma once

#include <cstdint>

#include "core/grid.hpp"

namespace bitdoku::engine {

struct MinimalForm {
  // The smallest row-major string among the grid's isomorphs, blank lowest.
  Grid minlex;

  // How many of the 3,359,232 cell permutations give the grid back after some relabelling, the
  // identity included.
  std::uint64_t automorphisms;
};

MinimalForm minimal_form(const Grid& grid);

inline Grid minlex(const Grid& grid) { return minimal_form(grid).minlex; }
inline std::uint64_t count_automorphisms(const Grid& grid) {
  return minimal_form(grid).automorphisms;
}

}  // namespace bitdoku::engine
