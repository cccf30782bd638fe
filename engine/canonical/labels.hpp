// What the canonical forms share: lines as numbers, and digits renamed in order of appearance.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/grid.hpp"

namespace bitdoku::engine {

// For each place, the row or column that goes there.
using LineOrder = std::array<std::uint8_t, kSide>;

// Nine cells, a nibble each with the first one highest, so that lines compare as numbers.
//
//   bit   35..32 | 31..28 | ... | 3..0
//         cell 0   cell 1         cell 8
using PackedLine = std::uint64_t;

inline void unpack(PackedLine line, std::uint8_t* cells) {
  for (int place = kSide - 1; place >= 0; --place, line >>= 4) cells[place] = line & 15;
}

inline Grid transposed(const Grid& grid) {
  Grid result;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      result[column * kSide + row] = grid[row * kSide + column];
    }
  }
  return result;
}

// Once the cells are in order, the smallest relabelling numbers the digits as they first appear.
class Labels {
 public:
  static constexpr std::uint8_t kUnseen = 15;  // above every label

  unsigned peek(unsigned digit) const { return labels_[digit]; }

  unsigned take(unsigned digit) {
    const bool is_new = labels_[digit] == kUnseen;
    count_ += is_new;
    labels_[digit] -= is_new * (kUnseen - count_);  // a branch here would be a coin toss
    return labels_[digit];
  }

  PackedLine take_line(const std::uint8_t* cells, const LineOrder& order) {
    PackedLine line = 0;
    for (const int column : order) line = line << 4 | take(cells[column]);
    return line;
  }

 private:
  std::array<std::uint8_t, kSide + 1> labels_ = {0,       kUnseen, kUnseen, kUnseen, kUnseen,
                                                 kUnseen, kUnseen, kUnseen, kUnseen, kUnseen};
  std::uint8_t count_ = 0;
};

// Sorts three values without a branch.
template <class Value>
void sort_three(Value& first, Value& second, Value& third) {
  const Value low = std::min(first, second);
  const Value high = std::max(first, second);
  const Value middle = std::max(low, std::min(high, third));
  first = std::min(low, third);
  third = std::max(high, third);
  second = middle;
}

}  // namespace bitdoku::engine
