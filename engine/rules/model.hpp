// Clues as an engine sees them: sums and propagators, whatever constraint they came from.
#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "core/rules.hpp"

namespace bitdoku::engine {

// The digits in `added`, less those in `subtracted`, come to `total`. No cell stands twice.
struct Sum {
  std::vector<int> added;
  std::vector<int> subtracted;
  int total = 0;
};

// `narrow` gets the candidates of `cells`, none empty, and removes some that no solution can use.
// If it finds that there is no solution, it returns false or leaves a cell empty. It must find that
// at the latest when each cell has one candidate. It is called again after any change.
struct Propagator {
  std::vector<int> cells;
  std::function<bool(std::span<DigitSet> candidates)> narrow;
};

struct Model {
  Shape shape;
  std::vector<Sum> sums;  // apart, because an engine derives further sums from them
  std::vector<Propagator> propagators;

  bool is_empty() const { return sums.empty() && propagators.empty(); }
};

}  // namespace bitdoku::engine
