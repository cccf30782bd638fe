// The representative comes from individualisation and refinement (McKay, "Practical graph
// isomorphism", 1981), on lines instead of a graph's vertices. A library for graphs would do, but
// its canonical form may change between versions, and `split` draws from this one.
#include "canonical/any_size.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>

#include "canonical/line_colours.hpp"
#include "core/interruption.hpp"

namespace bitdoku::engine {
namespace {

using Lines = std::array<std::uint8_t, kMostLines>;
using LineSet = std::bitset<kMostLines>;

constexpr int kLargestGrid = kLargestSide * kLargestSide;

// Where colours leave lines tied, each of those is singled out in turn. That makes a tree whose
// leaves are orders of the lines, and isomorphs have the same tree. The best leaf has the lowest
// digests on its path, and then the smallest image.
class Tree {
 public:
  Tree(int side, std::span<const std::uint8_t> grid, std::span<std::uint8_t> best_image)
      : side_(side), grid_(grid), best_image_(best_image) {}

  // Returns the depth at which the search goes on.
  int explore(LineColours& colours, int depth) {
    colours.refine();
    if (!keeps_up(colours.digest(), depth)) return depth;
    if (colours.tied_line() < 0) return visit_leaf(colours, depth);

    Interruption::throw_if_requested();
    LineSet covered;
    for (int line = 0; line < 2 * side_; ++line) {
      if (covered[line] || colours[line] != colours[colours.tied_line()]) continue;
      path_[depth] = line;
      LineColours child = colours;
      child.single_out(line);
      if (const int resume = explore(child, depth + 1); resume < depth) return resume;
      close_under_symmetries(covered.set(line), depth);
    }
    return depth;
  }

 private:
  // Whether the node may lead to the best leaf. If it leads to a better one, that leaf is dropped.
  bool keeps_up(std::uint64_t digest, int depth) {
    if (depth < known_digests_ && digest >= best_digests_[depth]) {
      return digest == best_digests_[depth];
    }
    best_digests_[depth] = digest;
    known_digests_ = depth + 1;
    has_best_ = false;
    return true;
  }

  int visit_leaf(const LineColours& colours, int depth) {
    Lines order;
    colours.sort_lines(order);
    std::array<std::uint8_t, kLargestGrid> storage;
    const std::span image = std::span(storage).first(grid_.size());
    write_image(order, image);
    if (!has_best_ || std::ranges::lexicographical_compare(image, best_image_)) {
      std::ranges::copy(image, best_image_.begin());
      best_order_ = order;
      best_path_ = path_;
      has_best_ = true;
      return depth;
    }
    if (!std::ranges::equal(image, best_image_)) return depth;

    // A symmetry of the grid maps the best leaf to this one, and so all that is left of this branch
    // has been seen, from where the two paths part.
    Lines& symmetry = symmetries_.emplace_back();
    for (int place = 0; place < 2 * side_; ++place) symmetry[best_order_[place]] = order[place];
    return std::mismatch(&path_[0], &path_[depth], &best_path_[0]).first - &path_[0];
  }

  // Digits are numbered as they first appear.
  void write_image(const Lines& order, std::span<std::uint8_t> image) const {
    const auto offset_of = [&](int line) { return line < side_ ? line * side_ : line - side_; };
    std::array<std::uint8_t, kLargestSide + 1> labels{};
    std::uint8_t seen = 0;
    auto out = image.begin();
    for (int row = 0; row < side_; ++row) {
      for (int column = side_; column < 2 * side_; ++column) {
        const int digit = grid_[offset_of(order[row]) + offset_of(order[column])];
        if (digit != 0 && labels[digit] == 0) labels[digit] = ++seen;
        *out++ = labels[digit];
      }
    }
  }

  // A symmetry that keeps the path so far maps a line's subtree to an equal one.
  void close_under_symmetries(LineSet& lines, int depth) const {
    for (LineSet before; before != lines;) {
      before = lines;
      for (const Lines& symmetry : symmetries_) {
        const auto stays = [&](int line) { return symmetry[line] == line; };
        if (!std::all_of(&path_[0], &path_[depth], stays)) continue;
        for (int line = 0; line < 2 * side_; ++line) {
          if (lines[line]) lines.set(symmetry[line]);
        }
      }
    }
  }

  int side_;
  std::span<const std::uint8_t> grid_;
  Lines path_{};  // the line singled out at each depth
  std::vector<Lines> symmetries_;

  bool has_best_ = false;
  int known_digests_ = 0;
  std::array<std::uint64_t, kMostLines + 1> best_digests_;
  Lines best_path_;
  Lines best_order_;
  std::span<std::uint8_t> best_image_;
};

// An order of the lines that keeps each band together, as offsets in the grid.
std::vector<int> random_offsets(int side, int band_size, int step, Random& random) {
  std::vector<int> bands(side / band_size), lines(side);
  std::iota(bands.begin(), bands.end(), 0);
  random.shuffle(bands);
  for (std::size_t place = 0; place < bands.size(); ++place) {
    const std::span band = std::span(lines).subspan(place * band_size, band_size);
    std::iota(band.begin(), band.end(), bands[place] * band_size);
    random.shuffle(band);
  }
  for (int& line : lines) line *= step;
  return lines;
}

}  // namespace

Shape upright(const Shape& shape) {
  const auto [rows, columns] = std::minmax(shape.box_rows, shape.box_columns);
  return {shape.side, rows, columns};
}

void write_representative(const Shape& shape, std::span<const std::uint8_t> grid,
                          std::span<std::uint8_t> out) {
  const int side = shape.side;
  std::array<LineColours::Given, kLargestGrid> givens;
  std::size_t count = 0;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const int digit = grid[row * side + column];
      givens[count] = {static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(side + column),
                       static_cast<std::uint8_t>(2 * side + digit - 1)};
      count += digit != 0 ? 1 : 0;
    }
  }
  LineColours colours(shape, std::span(givens).first(count));
  Tree(side, grid, out.first(grid.size())).explore(colours, 0);
}

Shuffle::Shuffle(const Shape& shape, Random& random) : labels_(shape.side + 1) {
  const int side = shape.side;
  const bool transposes = shape.box_rows == shape.box_columns && random.below(2) == 1;
  const auto band_size = [&](int box_side) { return shape.has_boxes() ? box_side : side; };
  row_offsets_ = random_offsets(side, band_size(shape.box_rows), transposes ? 1 : side, random);
  column_offsets_ =
      random_offsets(side, band_size(shape.box_columns), transposes ? side : 1, random);
  std::iota(labels_.begin(), labels_.end(), 0);
  const std::span digits = std::span(labels_).subspan(1);
  random.shuffle(digits);
}

Cells Shuffle::apply(std::span<const std::uint8_t> grid) const {
  Cells image(grid.size());
  auto out = image.begin();
  for (const int row : row_offsets_) {
    for (const int column : column_offsets_) *out++ = labels_[grid[row + column]];
  }
  return image;
}

}  // namespace bitdoku::engine
