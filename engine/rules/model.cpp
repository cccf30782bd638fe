#include "rules/model.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "rules/digits.hpp"

namespace bitdoku::engine {
namespace {

// No term can stray from its extreme by more than the others can make up for.
bool narrow_weighted_sum(std::span<DigitSet> cells, std::span<const int> factors, int total) {
  const auto least_of = [&](std::size_t at) {
    return factors[at] * (factors[at] > 0 ? lowest(cells[at]) : highest(cells[at]));
  };
  const auto most_of = [&](std::size_t at) {
    return factors[at] * (factors[at] > 0 ? highest(cells[at]) : lowest(cells[at]));
  };
  int room_up = total;
  int room_down = -total;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    room_up -= least_of(at);
    room_down += most_of(at);
  }
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const int least = most_of(at) - room_down;
    const int most = least_of(at) + room_up;
    for (const int digit : Digits(cells[at])) {
      if (factors[at] * digit < least || factors[at] * digit > most) cells[at] ^= only(digit);
    }
  }
  return true;
}

}  // namespace

bool Model::are_peers(int first, int second) const {
  return std::ranges::binary_search(peers_of[first], second);
}

std::vector<std::vector<int>> Model::split_into_peers(std::span<const int> cells) const {
  std::vector<std::vector<int>> groups;
  for (const int cell : cells) {
    const auto group = std::ranges::find_if(groups, [&](const std::vector<int>& members) {
      return std::ranges::all_of(members, [&](int member) { return are_peers(cell, member); });
    });
    (group != groups.end() ? *group : groups.emplace_back()).push_back(cell);
  }
  return groups;
}

void Model::add_sum(std::span<const int> cells, std::span<const int> factors, int total) {
  std::map<int, int> factor_of;
  for (std::size_t at = 0; at < cells.size(); ++at) factor_of[cells[at]] += factors[at];
  Sum sum{.total = total};
  std::vector<int> terms;
  std::vector<int> weights;
  for (const auto& [cell, factor] : factor_of) {
    if (factor == 0) continue;
    if (std::abs(factor) == 1) (factor > 0 ? sum.added : sum.subtracted).push_back(cell);
    terms.push_back(cell);
    weights.push_back(factor);
  }
  if (sum.added.size() + sum.subtracted.size() == terms.size()) {
    sums.push_back(std::move(sum));
    return;
  }
  propagators.push_back({terms, [weights, total](std::span<DigitSet> candidates) {
                           return narrow_weighted_sum(candidates, weights, total);
                         }});
}

void Model::add_equal(int first, int second) {
  add_pair(first, second, [](DigitSet digits) { return digits; });
}

void Model::add_less(int smaller, int greater) {
  add_pair(
      smaller, greater, [](DigitSet digits) { return digits_above(lowest(digits)); },
      [](DigitSet digits) { return digits_below(highest(digits)); });
}

}  // namespace bitdoku::engine
