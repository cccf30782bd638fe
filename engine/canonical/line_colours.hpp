// Colour refinement for a grid of any size: lines get colours that no isomorphism changes.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/rules.hpp"

namespace bitdoku::engine {

// Rows are lines 0 to side - 1, and columns the next `side`.
inline constexpr int kMostLines = 2 * kLargestSide;

// A colour is a hash of all that is known of a line or a digit. Seeded `split` output depends on
// these hashes, so they must never change.
class LineColours {
 public:
  // A given, as the places of its row, its column and its digit among the colours.
  struct Given {
    std::uint8_t row, column, digit;
  };

  // `givens` must outlive it and its copies.
  LineColours(const Shape& shape, std::span<const Given> givens);

  // Lets lines, bands and digits learn each other's colours until that parts no more of them.
  void refine();

  // Gives the line a colour of its own.
  void single_out(int line);

  std::uint64_t operator[](int line) const { return colours_[line]; }

  // Of all colours, in no order.
  std::uint64_t digest() const;

  // After refine(): a line of the largest set that shares a colour, or -1. Blank lines do not
  // count, because their order makes no difference.
  int tied_line() const { return tied_line_; }

  // Where no lines are tied: the lines that become the rows, in order, then the columns. Boxes come
  // out no taller than wide.
  void sort_lines(std::span<std::uint8_t> order) const;

 private:
  int band_size(int axis) const { return band_sizes_[axis]; }
  std::uint64_t digest_of(int first, int count) const;
  std::uint64_t digest_of_axis(int axis) const;
  void colour_by_cycles();
  void spread();
  int count_ties();

  int side_;
  std::array<int, 2> band_sizes_;  // a Latin square is one band each way
  std::span<const Given> givens_;
  std::array<std::uint64_t, 2> used_lines_{};  // a bit for each row, and column, with a given
  int tied_line_ = -1;
  std::array<std::uint64_t, kMostLines + kLargestSide> colours_;  // the lines, then the digits
};

}  // namespace bitdoku::engine
