#include "solvers/propagate/sum_filter.hpp"

#include <algorithm>
#include <array>

#include "rules/sums.hpp"

namespace bitdoku::engine {
namespace {

// No cell can stray from its best case by more than the others can make up for.
bool filter_bounds(Board& board, const Equation& equation) {
  int least = 0;
  int greatest = 0;
  for (const int cell : equation.added) {
    least += lowest(board.digits(cell));
    greatest += highest(board.digits(cell));
  }
  for (const int cell : equation.subtracted) {
    least -= highest(board.digits(cell));
    greatest -= lowest(board.digits(cell));
  }
  const int room_up = equation.total - least;
  const int room_down = greatest - equation.total;
  if (room_up < 0 || room_down < 0) return false;
  if (std::min(room_up, room_down) + 1 >= board.layout().shape.side) return true;

  const auto narrow = [&](int cell, int up, int down) {
    const DigitSet digits = board.digits(cell);
    board.keep_only(cell, digits_between(highest(digits) - down, lowest(digits) + up));
  };
  for (const int cell : equation.added) narrow(cell, room_up, room_down);
  for (const int cell : equation.subtracted) narrow(cell, room_down, room_up);
  return true;
}

// Keeps the digits of the combinations that the open cells could still hold. A digit that is in all
// of them must go in one of these cells.
bool filter_combinations(Board& board, const Equation& equation) {
  std::array<int, kLargestSide> open;
  std::size_t count = 0;
  int sum = equation.total;
  DigitSet pool = 0;
  for (const int cell : equation.added) {
    const DigitSet digits = board.digits(cell);
    if (has_several(digits)) {
      open[count++] = cell;
      pool |= digits;
    } else {
      sum -= lowest(digits);
    }
  }
  const std::span<const int> cells(open.data(), count);
  if (pool >> kLargestListed != 0) return is_within_reach(sum, static_cast<int>(count), pool);

  DigitSet possible = 0;
  DigitSet required = pool;
  for (const DigitSet digits : combinations(static_cast<int>(count), sum)) {
    if (digits > pool) break;
    if ((digits & ~pool) != 0) continue;
    if (std::ranges::any_of(cells, [&](int cell) { return (board.digits(cell) & digits) == 0; })) {
      continue;
    }
    possible |= digits;
    required &= digits;
  }
  if (possible == 0) return count == 0 && sum == 0;

  for (const int cell : cells) board.keep_only(cell, possible);
  for (const int digit : Digits(required)) {
    std::array<int, kLargestListed> holders;
    std::size_t held = 0;
    for (const int cell : cells) {
      if ((board.digits(cell) & only(digit)) != 0) holders[held++] = cell;
    }
    if (held == 0) return false;
    if (held == 1) board.keep_only(holders[0], only(digit));
    if (held > 1) board.confine(digit, {holders.data(), held});
  }
  return true;
}

}  // namespace

bool filter_sum(Board& board, const Equation& equation) {
  return filter_bounds(board, equation) && board.settle() &&
         (!equation.is_distinct || filter_combinations(board, equation));
}

}  // namespace bitdoku::engine
