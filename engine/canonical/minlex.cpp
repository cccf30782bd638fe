// The minlex of any grid, found a row at a time. A level keeps every arrangement that gives the
// smallest rows so far. Three things keep the levels short:
//
//   - Columns that are blank so far stay unordered until a row tells them apart.
//   - Lines with the same cells are twins. Only one order of twins is tried.
//   - A row's shape (its labels, with every unseen digit alike) is known before the orders of its
//     unseen digits are tried, and most rows lose on shape alone.
#include "canonical/minlex.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "canonical/labels.hpp"
#include "canonical/solution_minlex.hpp"

namespace bitdoku::engine {
namespace {

constexpr PackedLine kAboveEveryLine = ~PackedLine{0};
constexpr unsigned kAllRows = 0x1ff;

// Three lines of a band or stack.
using Triple = std::array<std::uint8_t, 3>;

// The grid as it is or transposed, with the twins among its rows.
struct View {
  Grid cells;
  LineOrder first_twin;                       // the lowest row with the same cells
  std::array<unsigned, kSide> earlier_twins;  // rows that must be placed before this one
  std::uint64_t twin_orders = 1;              // row orders that only exchange twins
  bool repeats_digits = false;                // within a row

  explicit View(const Grid& grid) : cells(grid) {
    find_twin_rows();
    find_twin_bands();
  }

  const std::uint8_t* row(int index) const { return &cells[index * kSide]; }

 private:
  void find_twin_rows() {
    std::array<PackedLine, kSide> lines;
    for (int index = 0; index < kSide; ++index) {
      lines[index] = pack_row(index);
      first_twin[index] = index;
      earlier_twins[index] = 0;
      int twins_in_band = 1;
      for (int earlier = index - 1; earlier >= 0; --earlier) {
        if (lines[earlier] != lines[index]) continue;
        first_twin[index] = earlier;
        if (earlier / 3 != index / 3) continue;
        earlier_twins[index] |= 1U << earlier;
        ++twins_in_band;
      }
      twin_orders *= twins_in_band;
    }
  }

  void find_twin_bands() {
    auto bands = std::bit_cast<std::array<Triple, 3>>(first_twin);
    for (int band = 0; band < 3; ++band) {
      sort_three(bands[band][0], bands[band][1], bands[band][2]);
      int twins = 1;
      for (int earlier = 0; earlier < band; ++earlier) {
        if (bands[earlier] != bands[band]) continue;
        for (int row = 0; row < 3; ++row) earlier_twins[3 * band + row] |= 7U << 3 * earlier;
        ++twins;
      }
      twin_orders *= twins;
    }
  }

  PackedLine pack_row(int index) {
    PackedLine line = 0;
    unsigned seen = 0;
    unsigned seen_twice = 0;
    for (int column = 0; column < kSide; ++column) {
      const unsigned digit = row(index)[column];
      line = line << 4 | digit;
      seen_twice |= seen & 1U << digit;
      seen |= 1U << digit;
    }
    repeats_digits |= seen_twice > 1;
    return line;
  }
};

// A way to reach the smallest rows so far.
struct Arrangement {
  LineOrder columns;  // each named by its first twin, so that exchanging twins changes nothing
  std::uint8_t view;
  std::uint16_t placed_rows;
  Labels labels;
};

struct Move {
  std::uint32_t arrangement;
  int row;
};

// Steps to the next order of the items that tie on a value other than 0. Among three sorted values
// there is at most one such run. After the last order it restores the first and returns false.
template <class Item>
bool next_order_of_ties(Item* items, const unsigned* values, int count) {
  if (count < 2 || values[1] == 0) return false;
  const int begin = values[0] == values[1] ? 0 : 1;
  const int end = count == 3 && values[2] == values[1] ? 3 : 2;
  return std::next_permutation(items + begin, items + end);
}

class RowSearch {
 public:
  MinimalForm run(const Grid& grid) {
    const std::array<View, 2> views = {View(grid), View(transposed(grid))};
    views_ = views.data();
    level_ = {{.columns = views[1].first_twin, .view = 0},
              {.columns = views[0].first_twin, .view = 1}};
    open_columns_ = {3, 3, 3};
    open_stacks_ = 3;

    MinimalForm form;
    for (int depth = 0; depth < kSide; ++depth) {
      choose_moves(depth);
      smallest_row_ = kAboveEveryLine;
      for (const Move& move : moves_) make(move);
      level_.swap(next_level_);
      unpack(smallest_row_, &form.minlex[depth * kSide]);
      close_columns(&form.minlex[depth * kSide]);
    }
    form.automorphisms = level_.size() * views[0].twin_orders * views[1].twin_orders;
    return form;
  }

 private:
  static unsigned rows_to_try(unsigned placed, int depth) {
    const unsigned started_bands = ((placed | placed >> 1 | placed >> 2) & 0b001001001) * 7;
    return (depth % 3 == 0 ? kAllRows : started_bands) & ~placed;
  }

  // Keeps the moves of the smallest shape. Where a row can repeat a digit, unseen digits are not
  // all alike and shapes prove nothing, so every move is kept.
  void choose_moves(int depth) {
    const bool shapes_decide = !views_[0].repeats_digits && !views_[1].repeats_digits;
    PackedLine smallest = kAboveEveryLine;
    moves_.clear();
    for (std::uint32_t index = 0; index < level_.size(); ++index) {
      const Arrangement& from = level_[index];
      const View& view = views_[from.view];
      for (unsigned rows = rows_to_try(from.placed_rows, depth); rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        if ((view.earlier_twins[row] & ~from.placed_rows) != 0) continue;
        const PackedLine shape = shapes_decide ? shape_of(from, view.row(row)) : 0;
        if (shape > smallest) continue;
        if (shape < smallest) moves_.clear();
        smallest = shape;
        moves_.push_back({index, row});
      }
    }
  }

  // Sorts the first `count` of three.
  template <class Value>
  static void sort_open(Value* values, int count) {
    if (count == 3) {
      sort_three(values[0], values[1], values[2]);
    } else if (count == 2) {
      const Value low = std::min(values[0], values[1]);
      values[1] = std::max(values[0], values[1]);
      values[0] = low;
    }
  }

  PackedLine shape_of(const Arrangement& from, const std::uint8_t* cells) const {
    std::array<unsigned, 3> stacks;
    for (int stack = 0; stack < 3; ++stack) {
      std::array<unsigned, 3> labels;
      for (int i = 0; i < 3; ++i) labels[i] = from.labels.peek(cells[from.columns[3 * stack + i]]);
      sort_open(labels.data(), open_columns_[stack]);
      stacks[stack] = labels[0] << 8 | labels[1] << 4 | labels[2];
    }
    sort_open(stacks.data(), open_stacks_);
    return PackedLine{stacks[0]} << 24 | stacks[1] << 12 | stacks[2];
  }

  // The stacks with their open columns in order of shape, and the open stacks in order too.
  //
  //   bit   23 ......... 12 | 11 .......... 0
  //         three labels      three columns
  std::array<unsigned, 3> sorted_stacks(const Arrangement& from, const std::uint8_t* cells) const {
    std::array<unsigned, 3> stacks;
    for (int stack = 0; stack < 3; ++stack) {
      std::array<unsigned, 3> keys;
      for (int i = 0; i < 3; ++i) {
        const unsigned column = from.columns[3 * stack + i];
        keys[i] = from.labels.peek(cells[column]) << 12 | column;
      }
      sort_open(keys.data(), open_columns_[stack]);
      stacks[stack] = keys[0] << 8 | keys[1] << 4 | keys[2];
    }
    sort_open(stacks.data(), open_stacks_);
    return stacks;
  }

  // Offers every order of the open columns that gives the row its smallest shape.
  void make(const Move& move) {
    const Arrangement& from = level_[move.arrangement];
    const std::array<unsigned, 3> sorted = sorted_stacks(from, views_[from.view].row(move.row));
    std::array<Triple, 3> stacks;
    std::array<unsigned, 3> shapes;
    std::array<std::array<unsigned, 3>, 3> labels;
    for (int stack = 0; stack < 3; ++stack) {
      shapes[stack] = sorted[stack] >> 12;
      for (int i = 0; i < 3; ++i) {
        stacks[stack][i] = sorted[stack] >> (8 - 4 * i) & 15;
        labels[stack][i] = shapes[stack] >> (8 - 4 * i) & 15;
      }
    }
    const auto next_within = [&](int stack) {
      return next_order_of_ties(stacks[stack].data(), labels[stack].data(), open_columns_[stack]);
    };
    do {
      offer(from, move.row, std::bit_cast<LineOrder>(stacks));
    } while (next_within(2) || next_within(1) || next_within(0) ||
             next_order_of_ties(stacks.data(), shapes.data(), open_stacks_));
  }

  void offer(Arrangement next, int row, const LineOrder& columns) {
    const PackedLine line = next.labels.take_line(views_[next.view].row(row), columns);
    if (line > smallest_row_) return;
    if (line < smallest_row_) next_level_.clear();
    smallest_row_ = line;
    next.columns = columns;
    next.placed_rows |= 1U << row;
    next_level_.push_back(next);
  }

  void close_columns(const std::uint8_t* row) {
    for (int stack = 0; stack < 3; ++stack) {
      int& open = open_columns_[stack];
      while (open > 0 && row[3 * stack + open - 1] != 0) --open;
    }
    while (open_stacks_ > 0 && open_columns_[open_stacks_ - 1] != 3) --open_stacks_;
  }

  const View* views_ = nullptr;
  std::vector<Arrangement> level_;
  std::vector<Arrangement> next_level_;
  std::vector<Move> moves_;
  PackedLine smallest_row_ = 0;

  // Blanks sort first, so the columns that are blank so far are the first few of each stack, and
  // likewise the stacks. Every arrangement of a level has the same rows, and so the same counts.
  std::array<int, 3> open_columns_{};
  int open_stacks_ = 0;
};

}  // namespace

MinimalForm minimal_form(const Grid& grid) {
  if (is_solution(grid)) return minimal_form_of_solution(grid);
  thread_local RowSearch search;  // for its buffers
  return search.run(grid);
}

}  // namespace bitdoku::engine
