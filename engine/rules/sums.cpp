#include "rules/sums.hpp"

#include <array>
#include <vector>

#include "rules/digits.hpp"

namespace bitdoku::engine {

std::span<const std::uint16_t> combinations(int count, int sum) {
  constexpr int kLargestListedSum = kLargestListed * (kLargestListed + 1) / 2;
  using Table = std::vector<std::array<std::vector<std::uint16_t>, kLargestListed + 1>>;
  static const Table by_sum = [] {
    Table table(kLargestListedSum + 1);
    for (DigitSet digits = 0; digits >> kLargestListed == 0; ++digits) {
      int total = 0;
      for (const int digit : Digits(digits)) total += digit;
      table[total][size_of(digits)].push_back(static_cast<std::uint16_t>(digits));
    }
    return table;
  }();
  if (sum < 0 || sum > kLargestListedSum || count > kLargestListed) return {};
  return by_sum[sum][count];
}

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

}  // namespace bitdoku::engine
