// Latin squares, a row at a time. How a Latin rectangle can go on depends only on the digits that
// each column has used, and not on the order of the columns, so such rectangles share one counter.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "census/grids.hpp"
#include "core/error.hpp"
#include "rules/digits.hpp"

namespace bitdoku::engine {
namespace {

constexpr int kLargestOrder = 7;

using Columns = std::array<std::uint8_t, 8>;  // a set of digits for each
using Rectangles = std::unordered_map<std::uint64_t, BigCount>;

void add_row(Columns columns, int column, DigitSet unused, BigCount ways, Rectangles& taller) {
  if (unused == 0) {
    std::sort(columns.begin(), columns.end(), std::greater());
    taller[std::bit_cast<std::uint64_t>(columns)] += ways;
    return;
  }
  const DigitSet above = columns[column];
  for (const int digit : Digits(unused & ~above)) {
    columns[column] = static_cast<std::uint8_t>(above | only(digit));
    add_row(columns, column + 1, unused ^ only(digit), ways, taller);
  }
}

}  // namespace

BigCount count_latin_squares(int order) {
  if (order < 1 || order > kLargestOrder) {
    throw Error(
        fmt::format("counting Latin squares of order {} is out of reach; orders 1 to {} are "
                    "within it",
                    order, kLargestOrder));
  }
  Rectangles rectangles = {{0, 1}};
  for (int row = 0; row < order; ++row) {
    Rectangles taller;
    for (const auto& [columns, ways] : rectangles) {
      add_row(std::bit_cast<Columns>(columns), 0, Shape::latin(order).all_digits(), ways, taller);
    }
    rectangles = std::move(taller);
  }
  return rectangles.begin()->second;
}

}  // namespace bitdoku::engine
