#include "solvers/sums.hpp"

#include "solvers/digits.hpp"

namespace bitdoku::engine {

bool is_within_reach(int sum, int count, DigitSet pool) {
  if (size_of(pool) < count) return false;
  int least = 0;
  int greatest = 0;
  for (DigitSet low = pool, high = pool; count > 0; --count) {
    least += lowest(low);
    greatest += highest(high);
    low ^= only(lowest(low));
    high ^= only(highest(high));
  }
  return least <= sum && sum <= greatest;
}

bool may_add_up(const Cage& cage, const Shape& shape, std::span<const std::uint8_t> cells) {
  DigitSet unused = shape.all_digits();
  int placed_sum = 0;
  int blanks = 0;
  for (const int cell : cage.cells) {
    placed_sum += cells[cell];
    if (cells[cell] == 0) {
      ++blanks;
    } else {
      unused &= ~only(cells[cell]);
    }
  }
  if (cage.sum == 0) return blanks <= size_of(unused);
  return cage.sum >= placed_sum && is_within_reach(cage.sum - placed_sum, blanks, unused);
}

bool may_add_up(const Sandwich& sandwich, const Shape& shape, std::span<const std::uint8_t> cells) {
  const int side = shape.side;
  const auto digit_at = [&](int place) -> int { return cells[cell_of(sandwich, place, side)]; };
  const auto is_crust = [&](int digit) { return digit == 1 || digit == side; };

  DigitSet fillings = shape.all_digits() & ~only(1) & ~only(side);
  int crusts_placed = 0;
  for (int place = 0; place < side; ++place) {
    if (digit_at(place) != 0) fillings &= ~only(digit_at(place));
    crusts_placed += is_crust(digit_at(place));
  }

  for (int left = 0; left < side; ++left) {
    if (digit_at(left) != 0 && !is_crust(digit_at(left))) continue;
    int placed_sum = 0;
    int blanks = 0;
    for (int right = left + 1; right < side && placed_sum <= sandwich.sum; ++right) {
      const int digit = digit_at(right);
      const bool are_ends = (digit == 0 || is_crust(digit)) &&
                            is_crust(digit_at(left)) + is_crust(digit) == crusts_placed;
      if (are_ends && is_within_reach(sandwich.sum - placed_sum, blanks, fillings)) return true;
      placed_sum += digit;
      blanks += digit == 0;
    }
  }
  return false;
}

}  // namespace bitdoku::engine
