#include "canonical/line_colours.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "core/random.hpp"

namespace bitdoku::engine {
namespace {

constexpr std::uint64_t mix(std::uint64_t bits) { return Random::mix(bits + 1); }

using Line = std::array<std::uint8_t, kLargestSide>;

// Two full lines pair each digit with another. This hashes the lengths of that pairing's cycles.
std::uint64_t hash_cycles(const Line& digit_at, const Line& other_place_of, int side) {
  std::uint64_t hash = 0;
  for (std::uint64_t left = ~std::uint64_t{0} >> (64 - side); left != 0;) {
    int length = 0;
    for (int place = std::countr_zero(left); (left >> place & 1) != 0; ++length) {
      left ^= std::uint64_t{1} << place;
      place = other_place_of[digit_at[place]];
    }
    hash += mix(length);
  }
  return mix(hash);
}

}  // namespace

// Rows and columns start alike if the boxes allow transposing, and every step treats them alike.
LineColours::LineColours(const Shape& shape, std::span<const Given> givens)
    : side_(shape.side),
      band_sizes_{shape.has_boxes() ? shape.box_rows : side_,
                  shape.has_boxes() ? shape.box_columns : side_},
      givens_(givens) {
  std::fill_n(&colours_[0], side_, mix(band_size(0)));
  std::fill_n(&colours_[side_], side_, mix(band_size(1)));
  std::fill_n(&colours_[2 * side_], side_, mix(0));
  for (const Given& given : givens) {
    used_lines_[0] |= std::uint64_t{1} << given.row;
    used_lines_[1] |= std::uint64_t{1} << (given.column - side_);
  }
  if (std::ssize(givens) == shape.cells()) colour_by_cycles();
}

// In a solved grid every line has every digit, so refinement alone would part nothing.
void LineColours::colour_by_cycles() {
  std::array<Line, kMostLines> digit_at, place_of;
  std::array<DigitSet, kMostLines> digits{};
  for (const Given& given : givens_) {
    const int digit = given.digit - 2 * side_;
    for (const auto& [line, place] : {std::pair<int, int>(given.row, given.column - side_),
                                      std::pair<int, int>(given.column, given.row)}) {
      if ((digits[line] >> digit & 1) != 0) return;  // it is not solved
      digits[line] |= DigitSet{1} << digit;
      digit_at[line][place] = digit;
      place_of[line][digit] = place;
    }
  }
  for (int line = 0; line < 2 * side_; ++line) {
    for (int other = line < side_ ? 0 : side_; other < line; ++other) {
      const std::uint64_t hash = hash_cycles(digit_at[line], place_of[other], side_);
      colours_[line] += hash;
      colours_[other] += hash;
    }
  }
}

std::uint64_t LineColours::digest_of(int first, int count) const {
  std::uint64_t sum = 0;
  for (int index = first; index < first + count; ++index) sum += mix(colours_[index]);
  return mix(sum);
}

std::uint64_t LineColours::digest_of_axis(int axis) const { return digest_of(axis * side_, side_); }

std::uint64_t LineColours::digest() const { return digest_of(0, 3 * side_); }

void LineColours::single_out(int line) { colours_[line] = mix(~colours_[line]); }

// One step: each learns of its givens, and then a line of its band and of its axis.
void LineColours::spread() {
  std::array<std::uint64_t, kMostLines + kLargestSide> heard;
  std::fill_n(heard.begin(), 3 * side_, 0);
  for (const auto [row, column, digit] : givens_) {
    const std::uint64_t hash = mix(colours_[row] + colours_[column] + 3 * colours_[digit]);
    heard[row] += hash;
    heard[column] += hash;
    heard[digit] += hash;
  }
  for (int index = 0; index < 3 * side_; ++index) {
    colours_[index] = mix(colours_[index] + heard[index]);
  }
  for (int axis = 0; axis < 2; ++axis) {
    const std::uint64_t of_axis = digest_of_axis(axis);
    for (int first = axis * side_; first < (axis + 1) * side_; first += band_size(axis)) {
      const std::uint64_t around = 3 * of_axis + digest_of(first, band_size(axis));
      for (int line = first; line < first + band_size(axis); ++line) colours_[line] += around;
    }
  }
}

// Returns the number of pairs that share a colour, and chooses tied_line_.
int LineColours::count_ties() {
  int ties = 0;
  std::pair<int, std::uint64_t> largest = {0, 0};
  tied_line_ = -1;
  for (int line = 0; line < 2 * side_; ++line) {
    const int axis = line < side_ ? 0 : 1;
    if ((used_lines_[axis] >> (line - axis * side_) & 1) == 0) continue;
    const int size = std::count(&colours_[0], &colours_[2 * side_], colours_[line]);
    ties += size - 1;
    if (size == 1 || std::pair(size, colours_[line]) <= largest) continue;
    largest = {size, colours_[line]};
    tied_line_ = line;
  }
  if (ties == 0) return 0;
  const std::span digits = std::span(colours_).subspan(2 * side_, side_);
  for (const std::uint64_t colour : digits) ties += std::ranges::count(digits, colour) - 1;
  return ties;
}

void LineColours::refine() {
  spread();
  for (int ties = count_ties(), before = ties + 1; 0 < ties && ties < before;) {
    spread();
    before = std::exchange(ties, count_ties());
  }
}

void LineColours::sort_lines(std::span<std::uint8_t> order) const {
  const auto rank = [&](int axis) { return std::pair(band_size(axis), digest_of_axis(axis)); };
  const int first_axis = rank(1) < rank(0) ? 1 : 0;
  for (int axis = 0; axis < 2; ++axis) {
    const int size = band_size(axis);
    std::array<std::pair<std::uint64_t, int>, kLargestSide> bands;
    for (int band = 0; band < side_ / size; ++band) {
      const int first = axis * side_ + band * size;
      bands[band] = {digest_of(first, size), first};
    }
    std::sort(bands.begin(), bands.begin() + side_ / size);
    for (int band = 0; band < side_ / size; ++band) {
      const std::span lines = order.subspan((axis ^ first_axis) * side_ + band * size, size);
      std::iota(lines.begin(), lines.end(), bands[band].second);
      std::ranges::sort(lines, {}, [&](int line) { return colours_[line]; });
    }
  }
}

}  // namespace bitdoku::engine
