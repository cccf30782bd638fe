#include "random_clues.hpp"

#include <algorithm>

#include "rules/catalog.hpp"
#include "rules/geometry.hpp"
#include "rules/outside_clues.hpp"

namespace bitdoku::test {
namespace {

using namespace engine;
using Numbers = std::vector<int>;

int between(int least, int most, Random& random) {
  return least + static_cast<int>(random.below(most - least + 1));
}

// By a king's moves.
Numbers walk(int length, int side, bool may_return, Random& random) {
  Numbers cells = {between(0, side * side - 1, random)};
  while (std::ssize(cells) < length) {
    const int next =
        step_from(cells.back(), {between(-1, 1, random), between(-1, 1, random)}, side);
    if (next < 0 || next == cells.back()) continue;
    if (!may_return && std::ranges::count(cells, next) > 0)
      return walk(length, side, false, random);
    cells.push_back(next);
  }
  return cells;
}

Numbers sorted(Numbers numbers) {
  std::ranges::sort(numbers);
  return numbers;
}

// The boxes, or the rows, after a few cells have changed places.
void add_regions(Rules& rules, Random& random) {
  const int side = rules.shape.side;
  std::vector<Numbers> regions = regions_of(rules);
  while (std::ssize(regions) < side)
    regions.push_back(row_cells(static_cast<int>(regions.size()), side));
  const auto any_cell = [&]() -> int& { return regions[random.below(side)][random.below(side)]; };
  int& cell = any_cell();
  std::swap(cell, any_cell());
  std::erase_if(rules.clues, [](const Clue& clue) { return clue.constraint == &kRegion; });
  for (const Numbers& region : regions) rules.clues.push_back({&kRegion, sorted(region)});
  rules.shape = Shape::latin(side);
}

Clue random_clue(const Constraint* kind, int side, Random& random) {
  const auto number = [&](int least, int most) { return between(least, most, random); };
  const auto is_among = [&](auto&... kinds) { return ((kind == &kinds) || ...); };
  const auto pair = [&] { return sorted(walk(2, side, false, random)); };
  if (is_flag(*kind)) return {kind};
  if (is_among(kNegative)) return {kind, {}, {number(0, 2)}};
  if (is_among(kWhiteDot)) return {kind, pair(), {number(1, 3)}};
  if (is_among(kBlackDot)) return {kind, pair(), {number(1, 3)}};
  if (is_among(kXv)) return {kind, pair(), {5 * number(1, 2)}};
  if (is_among(kGreaterThan)) return {kind, walk(2, side, false, random)};
  if (is_among(kOdd, kEven, kMinimum, kMaximum)) return {kind, pair()};
  if (is_among(kQuadruple)) {
    Numbers digits(number(1, 4));
    for (int& digit : digits) digit = number(1, side);
    return {kind, sorted(walk(4, side, false, random)), sorted(digits)};
  }
  if (is_among(kSandwich, kXSum, kSkyscraper)) {
    Numbers line = (number(0, 1) == 0 ? row_cells : column_cells)(number(0, side - 1), side);
    if (kind != &kSandwich && number(0, 1) == 0) std::ranges::reverse(line);
    return {kind, line, {number(0, kind == &kSkyscraper ? side : side * (side + 1) / 2)}};
  }
  const int length = number(2, 4);
  if (is_among(kExtraRegion, kRenban)) return {kind, walk(number(2, side), side, false, random)};
  if (is_among(kCage)) return {kind, walk(length, side, false, random), {number(3, length * side)}};
  if (is_among(kClone)) return {kind, walk(length / 2 * 2, side, false, random)};
  if (is_among(kArrow)) {
    Numbers cells = walk(number(2, 7), side, false, random);
    const int bulb = cells.size() > 4 ? 2 : 1;
    std::sort(cells.begin(), cells.begin() + bulb);
    return {kind, cells, {bulb}};
  }
  const Numbers line = walk(length + number(0, 2), side, true, random);
  if (is_among(kLittleKiller)) return {kind, line, {number(3, length * side)}};
  if (is_among(kWhisper)) return {kind, line, {number(2, 3)}};
  return {kind, line};
}

}  // namespace

void add_random_clue(const Constraint& constraint, Rules& rules, Random& random) {
  if (&constraint == &kRegion) return add_regions(rules, random);
  rules.clues.push_back(random_clue(&constraint, rules.shape.side, random));
}

}  // namespace bitdoku::test
