#pragma once

#include <vector>

#include "rules/model.hpp"
#include "solvers/layout.hpp"

namespace bitdoku::engine {

// The digits in `added`, less those in `subtracted`, come to `total`.
struct Equation {
  std::vector<int> added;
  std::vector<int> subtracted;
  int total = 0;
  bool is_distinct = false;  // nothing is subtracted, and no two cells can hold one digit
};

// An equation for each sum, and those that follow because a unit adds up to 45 (at side
// 9): take the cages away from a few whole units, and the cells that are left over or stick out
// have a known sum too. The shortest come first.
std::vector<Equation> equations_of(const std::vector<Sum>& sums, const Layout& layout);

}  // namespace bitdoku::engine
