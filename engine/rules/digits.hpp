// Sets of digits as bits: bit d - 1 stands for digit d.
#pragma once

#include <algorithm>
#include <bit>

#include "core/rules.hpp"

namespace bitdoku::engine {

constexpr DigitSet only(int digit) { return DigitSet{1} << (digit - 1); }
constexpr DigitSet digits_below(int digit) { return only(digit) - 1; }
constexpr DigitSet digits_above(int digit) { return ~digits_below(digit) ^ only(digit); }

// Both ends count, and may be any numbers.
constexpr DigitSet digits_between(int least, int greatest) {
  if (least > kLargestSide || greatest < 1) return 0;
  return ~digits_below(std::max(least, 1)) & ~digits_above(std::min(greatest, kLargestSide));
}

// Of a set that is not empty.
constexpr int lowest(DigitSet digits) { return std::countr_zero(digits) + 1; }
constexpr int highest(DigitSet digits) { return static_cast<int>(std::bit_width(digits)); }

constexpr bool has_several(DigitSet digits) { return (digits & (digits - 1)) != 0; }

// The index of each bit, from 0, for sets that are not of digits.
constexpr int first_bit(std::uint64_t bits) { return std::countr_zero(bits); }

// Without std::popcount's library call where the baseline CPU has no such instruction.
constexpr int size_of(DigitSet digits) {
  digits -= digits >> 1 & 0x5555555555555555;
  digits = (digits & 0x3333333333333333) + (digits >> 2 & 0x3333333333333333);
  return static_cast<int>(((digits + (digits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >>
                          56);
}

// `for (int digit : Digits(set))` runs through a set, ascending.
class Digits {
 public:
  constexpr explicit Digits(DigitSet digits) : left_(digits) {}

  constexpr Digits begin() const { return *this; }
  static constexpr Digits end() { return Digits(0); }
  constexpr int operator*() const { return lowest(left_); }
  constexpr void operator++() { left_ &= left_ - 1; }
  friend constexpr bool operator==(Digits, Digits) = default;

 private:
  DigitSet left_;
};

}  // namespace bitdoku::engine
