// Counts grids by classes of bands, after Felgenhauer and Jarvis.
//
// The other bands see only which digits a band has in each column: its profile. So the count is a
// sum, over the ways to share each column's digits between the bands, of the product of the number
// of bands with each profile. Profiles that are relabellings of each other form a class, and each
// class is counted once.
#include "census/grids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "core/error.hpp"
#include "rules/digits.hpp"

namespace bitdoku::engine {
namespace {

// The column of its box that each digit, from 0, is in.
using Split = std::vector<int>;

// The order of a box's columns does not matter, so they are numbered as they first appear.
Split normalized(Split split) {
  std::array<int, kSide> numbers{};
  int seen = 0;
  for (int& column : split) {
    if (numbers[column] == 0) numbers[column] = ++seen;
    column = numbers[column] - 1;
  }
  return split;
}

// A profile is a split for each box of the band. Relabelling makes the first of them split 0, and
// the numbers of the others are the digits of the profile's number.
class BandCensus {
 public:
  // Boxes are `height` by `width`, so a band has `height` boxes, and there are `width` bands.
  BandCensus(int height, int width) : height_(height), width_(width), side_(height * width) {
    Split split(side_);
    for (int digit = 0; digit < side_; ++digit) split[digit] = digit / height;
    do {
      if (split != normalized(split)) continue;
      numbers_[split] = splits_.size();
      splits_.push_back(split);
    } while (std::next_permutation(split.begin(), split.end()));
    classify();
  }

  // For two or three bands.
  BigCount count_grids() const {
    BigCount grids = 0;
    for (std::size_t index = 0; index < classes_.list.size(); ++index) {
      const auto [profile, size] = classes_.list[index];
      // Of two bands, the second has the first's profile with the columns of each box swapped.
      const BigCount below = width_ == 2 ? bands_[index] : count_two_bands_below(profile);
      grids += below * bands_[index] * size;
    }
    for (int box = 0; box < height_; ++box) grids *= factorial(width_);
    return grids * splits_.size();
  }

 private:
  std::size_t number_of(const Split& split) const { return numbers_.at(normalized(split)); }

  // The split after digit `old_digits[d]` has been renamed d.
  std::size_t relabelled(const Split& split, const std::vector<int>& old_digits) const {
    Split result;
    for (const int digit : old_digits) result.push_back(split[digit]);
    return number_of(result);
  }

  std::vector<Split> splits_of(std::size_t profile) const {
    std::vector<Split> boxes = {splits_[0]};
    for (; std::ssize(boxes) < height_; profile /= splits_.size()) {
      boxes.push_back(splits_[profile % splits_.size()]);
    }
    return boxes;
  }

  // These generate the relabellings that keep split 0: swapping two digits of its first column,
  // cycling them all, swapping its first two columns, and cycling them all.
  std::vector<std::vector<std::size_t>> images_of_splits() const {
    std::vector<std::vector<std::size_t>> images;
    for (const auto& [step, length] :
         {std::pair(1, 2), {1, height_}, {height_, 2}, {height_, width_}}) {
      std::vector<int> digits(side_);
      std::iota(digits.begin(), digits.end(), 0);
      std::rotate(digits.begin(), digits.begin() + step, digits.begin() + step * length);
      images.emplace_back();
      for (const Split& split : splits_) images.back().push_back(relabelled(split, digits));
    }
    return images;
  }

  void classify() {
    const std::vector<std::vector<std::size_t>> images = images_of_splits();
    const std::size_t base = splits_.size();
    std::size_t profiles = 1;
    for (int box = 1; box < height_; ++box) profiles *= base;
    classes_ =
        find_orbits(profiles, images.size(), [&](std::size_t profile, std::size_t generator) {
          std::size_t image = 0;
          for (std::size_t place = 1; place < profiles; place *= base) {
            image += images[generator][profile / place % base] * place;
          }
          return image;
        });
    for (const Orbits::Orbit& orbit : classes_.list) {
      std::array<DigitSet, kSide> rows_taken{};
      bands_.push_back(count_bands(splits_of(orbit.first), 0, 0, 0, rows_taken));
    }
  }

  // Gives each digit a different row in each box, which no other digit has in its column.
  std::uint64_t count_bands(const std::vector<Split>& boxes, int digit, int box,
                            DigitSet rows_of_digit, std::array<DigitSet, kSide>& rows_taken) const {
    if (digit == side_) return 1;
    if (box == height_) return count_bands(boxes, digit + 1, 0, 0, rows_taken);
    DigitSet& in_column = rows_taken[box * width_ + boxes[box][digit]];
    std::uint64_t bands = 0;
    for (const int row : Digits(digits_below(height_ + 1) & ~rows_of_digit & ~in_column)) {
      in_column ^= only(row);
      bands += count_bands(boxes, digit, box + 1, rows_of_digit | only(row), rows_taken);
      in_column ^= only(row);
    }
    return bands;
  }

  // The 56 ways to go on below a 3x3 box: each digit moves on by one column and then back by one,
  // or the other way round.
  std::vector<std::array<Split, 2>> continuations_of(const Split& top) const {
    std::vector<std::array<Split, 2>> continuations;
    for (unsigned moves = 0; moves < 1U << side_; ++moves) {
      std::array<Split, 2> below;
      for (int digit = 0; digit < side_; ++digit) {
        const int move = 1 + static_cast<int>(moves >> digit & 1);
        below[0].push_back((top[digit] + move) % 3);
        below[1].push_back((top[digit] + 2 * move) % 3);
      }
      if (std::ranges::is_permutation(below[0], top)) continuations.push_back(below);
    }
    return continuations;
  }

  // The numbers that a box's continuations have in a band, if `first_box` is relabelled as split 0.
  std::vector<std::size_t> numbers_beside(
      const Split& first_box, int band,
      const std::vector<std::array<Split, 2>>& continuations) const {
    std::vector<int> digits(side_);
    std::iota(digits.begin(), digits.end(), 0);
    std::ranges::sort(digits, {}, [&](int digit) { return first_box[digit]; });
    std::vector<std::size_t> numbers;
    numbers.reserve(continuations.size());
    for (const auto& below : continuations) numbers.push_back(relabelled(below[band], digits));
    return numbers;
  }

  // For 3x3 boxes.
  std::uint64_t count_two_bands_below(std::size_t profile) const {
    const std::vector<Split> top = splits_of(profile);
    const auto middles = continuations_of(top[1]);
    const auto rights = continuations_of(top[2]);
    std::uint64_t ways = 0;
    for (const std::array<Split, 2>& left : continuations_of(top[0])) {
      const std::array middle = {numbers_beside(left[0], 0, middles),
                                 numbers_beside(left[1], 1, middles)};
      const std::array right = {numbers_beside(left[0], 0, rights),
                                numbers_beside(left[1], 1, rights)};
      for (std::size_t m = 0; m < middles.size(); ++m) {
        for (std::size_t r = 0; r < rights.size(); ++r) {
          const auto bands = [&](int band) {
            return bands_[classes_.of[middle[band][m] * splits_.size() + right[band][r]]];
          };
          ways += bands(0) * bands(1);
        }
      }
    }
    return ways;
  }

  int height_;
  int width_;
  int side_;
  std::vector<Split> splits_;
  std::map<Split, std::size_t> numbers_;
  Orbits classes_;                    // of profiles
  std::vector<std::uint64_t> bands_;  // with one profile of each class
};

}  // namespace

BigCount count_grids(const Shape& shape) {
  // Transposing changes no count, and leaves fewer bands.
  const auto [width, height] = std::minmax(shape.box_rows, shape.box_columns);
  if (width <= 1) return count_latin_squares(shape.side);
  if (shape.side > kSide) {
    throw Error(
        fmt::format("counting grids with {}x{} boxes is out of reach; 2x2, 2x3, 2x4 and 3x3 "
                    "are within it",
                    shape.box_rows, shape.box_columns));
  }
  return BandCensus(height, width).count_grids();
}

}  // namespace bitdoku::engine
