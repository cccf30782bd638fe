#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "core/rules.hpp"

namespace bitdoku::engine {

// Draws solved grids up to 16x16, under rules that are only units and that some grid obeys.
//
// Any of them can come out, though not all with the same chance. It uses no solver, so a seed gives
// the same grid under every engine.
class GridDrawer {
 public:
  static constexpr int kWidestSide = 16;

  explicit GridDrawer(const Rules& rules);

  Cells draw(Random& random) const;

 private:
  struct Draft;

  bool place(Draft& draft, int cell, unsigned digit) const;
  bool complete(const Draft& draft, Random& random, int& patience, Cells& grid) const;

  Shape shape_;
  std::vector<std::vector<int>> peers_of_;
};

}  // namespace bitdoku::engine
