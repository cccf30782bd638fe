#include "canonical/augmenting.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/random.hpp"

namespace bitdoku::engine {
namespace {

// A shape that is known at compile time, so that the loops below unroll.
// NOLINTBEGIN(readability-identifier-naming): the names are those of Shape
struct Classic {
  static constexpr int side = kSide;
  static constexpr int box_rows = 3;
  static constexpr int box_columns = 3;
};
// NOLINTEND(readability-identifier-naming)

// Takes several small numbers from one draw: the high half of a product is a number, and the low
// half is left for the next. Spending at most 32 of the 64 bits keeps the bias below 2^-32.
class Dice {
 public:
  explicit Dice(Random random) : random_(random), bits_(random_.next()) {}

  std::size_t below(std::uint64_t bound) {
    spent_ *= bound;
    if (spent_ >> 32 != 0) {
      bits_ = random_.next();
      spent_ = bound;
    }
    const __uint128_t product = static_cast<__uint128_t>(bits_) * bound;
    bits_ = static_cast<std::uint64_t>(product);
    return static_cast<std::size_t>(product >> 64);
  }

  // Fills `items` with the numbers from `first` on, in any order.
  void deal(std::uint8_t* items, int count, int first) {
    items[0] = static_cast<std::uint8_t>(first);
#pragma GCC unroll 8
    for (int index = 1; index < count; ++index) {
      items[index] = static_cast<std::uint8_t>(first + index);
      std::swap(items[index], items[below(index + 1)]);
    }
  }

  // An order of the lines that keeps each of the bands together.
  void deal_lines(std::uint8_t* lines, int bands, int lines_in_band) {
    std::array<std::uint8_t, kLargestSide> order;
    deal(order.data(), bands, 0);
#pragma GCC unroll 3
    for (int band = 0; band < bands; ++band, lines += lines_in_band) {
      deal(lines, lines_in_band, order[band] * lines_in_band);
    }
  }

 private:
  Random random_;
  std::uint64_t bits_;
  std::uint64_t spent_ = 1;
};

[[gnu::flatten]] void draw(auto shape, std::uint64_t seed, std::span<std::uint8_t> transforms) {
  const std::size_t side = shape.side;
  for (std::uint64_t place = 0; !transforms.empty(); ++place) {
    Dice dice(Random(seed, place));
    dice.deal_lines(transforms.data(), shape.box_columns, shape.box_rows);
    dice.deal_lines(&transforms[side], shape.box_rows, shape.box_columns);
    transforms[2 * side] = 0;
    dice.deal(&transforms[2 * side + 1], shape.side, 1);
    transforms[3 * side + 1] = shape.box_rows == shape.box_columns ? dice.below(2) : 0;
    transforms = transforms.subspan(3 * side + 2);
  }
}

template <class Item>
void move_cells(auto shape, std::span<const std::uint8_t> transforms, bool holds_digits,
                const Item* __restrict grid, Item* __restrict image) {
  const std::size_t side = shape.side;
  std::array<std::uint8_t, 256> labels;
  std::iota(labels.begin(), labels.end(), 0);
  std::array<std::size_t, kLargestSide> column_offsets;
  for (; !transforms.empty(); transforms = transforms.subspan(3 * side + 2), grid += side * side) {
    if (holds_digits) std::copy_n(&transforms[2 * side], side + 1, labels.begin());
    const std::size_t column_step = 1 + transforms[3 * side + 1] * (side - 1);
    const std::size_t row_step = side + 1 - column_step;
    for (std::size_t column = 0; column < side; ++column) {
      column_offsets[column] = transforms[side + column] * column_step;
    }
    for (std::size_t row = 0; row < side; ++row) {
      const Item* const line = grid + transforms[row] * row_step;
      for (std::size_t column = 0; column < side; ++column) {
        // Without a branch, which a random mask of ignored labels would defeat.
        const Item value = line[column_offsets[column]];
        const Item is_small = value < labels.size() ? ~Item{0} : 0;
        *image++ = (labels[value & 0xff] & is_small) | (value & ~is_small);
      }
    }
  }
}

void invert_order(std::span<std::uint8_t> order) {
  std::array<std::uint8_t, kLargestSide + 1> inverse;
  for (std::size_t index = 0; index < order.size(); ++index) inverse[order[index]] = index;
  std::copy_n(inverse.begin(), order.size(), order.begin());
}

}  // namespace

void draw_transforms(const Shape& shape, std::uint64_t seed, std::span<std::uint8_t> transforms) {
  shape == Shape{} ? draw(Classic{}, seed, transforms) : draw(shape, seed, transforms);
}

void invert_transforms(const Shape& shape, std::span<std::uint8_t> transforms) {
  const std::size_t side = shape.side;
  for (; !transforms.empty(); transforms = transforms.subspan(transform_size(shape))) {
    const auto rows = transforms.first(side);
    const auto columns = transforms.subspan(side, side);
    invert_order(rows);
    invert_order(columns);
    invert_order(transforms.subspan(2 * side, side + 1));
    if (transforms[3 * side + 1] != 0) std::ranges::swap_ranges(rows, columns);
  }
}

void apply_transforms(const Shape& shape, std::span<const std::uint8_t> transforms,
                      const CellArray& grids, void* images) {
  const auto as = [&]<class Item>(Item) {
    const auto* const from = static_cast<const Item*>(grids.cells);
    auto* const to = static_cast<Item*>(images);
    shape == Shape{} ? move_cells(Classic{}, transforms, grids.holds_digits, from, to)
                     : move_cells(shape, transforms, grids.holds_digits, from, to);
  };
  switch (grids.item_size) {
    case 1: return as(std::uint8_t{});
    case 2: return as(std::uint16_t{});
    case 4: return as(std::uint32_t{});
    default: return as(std::uint64_t{});
  }
}

}  // namespace bitdoku::engine
