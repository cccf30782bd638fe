// Clues as an engine sees them: sums and propagators, whatever constraint they came from.
#pragma once

#include <functional>
#include <span>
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
  std::span<const std::vector<int>> peers_of;  // for each cell, those that must differ, ascending
  std::vector<Sum> sums;  // apart, because an engine derives further sums from them
  std::vector<Propagator> propagators;

  bool are_peers(int first, int second) const;

  // Into groups within which all are peers; few, though not always the fewest.
  std::vector<std::vector<int>> split_into_peers(std::span<const int> cells) const;

  // The digit of each cell times its factor, all added up, is `total`. A cell may stand twice.
  void add_sum(std::span<const int> cells, std::span<const int> factors, int total);

  // A relation of two cells. `forward` gives the digits that the second may hold if the first
  // holds one of a set, and `backward` the reverse.
  void add_pair(int first, int second, const auto& forward, const auto& backward) {
    propagators.push_back({{first, second}, [=](std::span<DigitSet> pair) {
                             pair[1] &= forward(pair[0]);
                             if (pair[1] != 0) pair[0] &= backward(pair[1]);
                             return true;
                           }});
  }
  void add_pair(int first, int second, const auto& partners) {
    add_pair(first, second, partners, partners);
  }

  void add_equal(int first, int second);
  void add_less(int smaller, int greater);
};

}  // namespace bitdoku::engine
