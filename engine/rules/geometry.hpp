// Sets of cells that several constraints speak of.
#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "core/rules.hpp"

namespace bitdoku::engine {

struct Offset {
  int down;
  int right;
};

// The cell that the step leads to; -1 if that is outside the grid.
int step_from(int cell, Offset step, int side);

// Each cell with each that one of the steps leads to. By default, all that share an edge.
std::vector<std::pair<int, int>> pairs_apart(int side, std::initializer_list<Offset> steps = {
                                                           {0, 1}, {1, 0}});

// The boxes, or a jigsaw's regions. None for a Latin square.
std::vector<std::vector<int>> regions_of(const Rules& rules);

}  // namespace bitdoku::engine
