// The minlex of a solution. Its first row is 123456789 under all 1,296 column orders, so a search
// by rows has nothing to hold on to. But only 12,096 rows can follow 123456789, and a table gives
// for each of them the few column orders that make it smallest.
#include "canonical/solution_minlex.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "canonical/labels.hpp"

namespace bitdoku::engine {
namespace {

constexpr LineOrder kIdentity = {0, 1, 2, 3, 4, 5, 6, 7, 8};

// Two rows of a band, up to relabelling: for each cell of the second, the column in which the
// first has that digit.
using RowPair = LineOrder;

PackedLine pack(const RowPair& pair) {
  PackedLine line = 0;
  for (const unsigned column : pair) line = line << 4 | column;
  return line;
}

// Calls `visit`, in ascending order, with each permutation whose every place is `allowed`.
template <class Allowed, class Visit>
void for_each_order(LineOrder order, int place, const Allowed& allowed, const Visit& visit) {
  if (place == kSide) return visit(order);
  for (int next = place; next < kSide; ++next) {
    std::swap(order[place], order[next]);  // leaves the rest ascending
    if (allowed(order, place)) for_each_order(order, place + 1, allowed, visit);
  }
}

struct PairClass {
  PackedLine smallest = 0;
  std::vector<LineOrder> orders;  // of the columns, which turn the pair into `smallest`
};

using PairTable = std::unordered_map<PackedLine, PairClass>;

PairTable make_pair_table() {
  const auto keeps_stacks = [](const LineOrder& order, int place) {
    return order[place] / 3 == order[place - place % 3] / 3;
  };
  std::vector<LineOrder> orders;
  for_each_order(kIdentity, 0, keeps_stacks,
                 [&](const LineOrder& order) { orders.push_back(order); });

  const auto leaves_box = [](const RowPair& pair, int place) {
    return pair[place] / 3 != place / 3;
  };
  PairTable table;
  for_each_order(kIdentity, 0, leaves_box, [&](const RowPair& smallest) {
    if (table.contains(pack(smallest))) return;  // a smaller pair of its class came first
    for (const LineOrder& order : orders) {
      RowPair pair;
      for (int place = 0; place < kSide; ++place) pair[order[place]] = order[smallest[place]];
      PairClass& entry = table[pack(pair)];
      entry.smallest = pack(smallest);
      entry.orders.push_back(order);
    }
  });
  return table;
}

// A choice of the first two rows.
struct Start {
  const Grid* grid;
  int first;
  int second;
  const PairClass* pair;
};

using Starts = std::array<Start, 36>;

Starts starts_of(const std::array<Grid, 2>& views) {
  static const PairTable table = make_pair_table();
  Starts starts;
  Start* next = starts.data();
  for (const Grid& grid : views) {
    for (int first = 0; first < kSide; ++first) {
      std::array<std::uint8_t, kSide + 1> column_with;
      for (const int column : kIdentity) column_with[grid[first * kSide + column]] = column;
      for (const int step : {1, 2}) {
        const int second = first - first % 3 + (first + step) % 3;
        RowPair pair;
        for (const int column : kIdentity)
          pair[column] = column_with[grid[second * kSide + column]];
        *next++ = {&grid, first, second, &table.at(pack(pair))};
      }
    }
  }
  return starts;
}

using PackedGrid = std::array<PackedLine, kSide>;

// With the columns and labels fixed, the remaining rows and bands only need sorting.
PackedGrid complete(const Start& start, const LineOrder& columns) {
  Labels labels;
  labels.take_line(&(*start.grid)[start.first * kSide], columns);
  const auto line = [&](int row) {
    PackedLine packed = 0;
    for (const int column : columns) {
      packed = packed << 4 | labels.peek((*start.grid)[row * kSide + column]);
    }
    return packed;
  };
  const int top = start.first - start.first % 3;
  const int third = 3 * top + 3 - start.first - start.second;
  PackedGrid rows = {line(start.first), line(start.second), line(third)};
  for (int place = 3; place < kSide; ++place) rows[place] = line((top + place) % kSide);
  sort_three(rows[3], rows[4], rows[5]);
  sort_three(rows[6], rows[7], rows[8]);
  if (rows[6] < rows[3]) std::swap_ranges(&rows[3], &rows[6], &rows[6]);
  return rows;
}

}  // namespace

bool is_solution(const Grid& grid) {
  constexpr unsigned kEveryDigit = 0x3fe;
  for (int unit = 0; unit < kSide; ++unit) {
    unsigned row = 0;
    unsigned column = 0;
    unsigned box = 0;
    for (int i = 0; i < kSide; ++i) {
      row |= 1U << grid[unit * kSide + i];
      column |= 1U << grid[i * kSide + unit];
      box |= 1U << grid[unit / 3 * 27 + unit % 3 * 3 + i / 3 * kSide + i % 3];
    }
    if ((row & column & box) != kEveryDigit) return false;
  }
  return true;
}

MinimalForm minimal_form_of_solution(const Grid& grid) {
  const std::array<Grid, 2> views = {grid, transposed(grid)};
  const Starts starts = starts_of(views);
  PackedLine smallest_pair = ~PackedLine{0};
  for (const Start& start : starts) smallest_pair = std::min(smallest_pair, start.pair->smallest);

  PackedGrid smallest = {~PackedLine{0}};
  MinimalForm form{};
  for (const Start& start : starts) {
    if (start.pair->smallest != smallest_pair) continue;
    for (const LineOrder& columns : start.pair->orders) {
      const PackedGrid rows = complete(start, columns);
      if (rows < smallest) {
        smallest = rows;
        form.automorphisms = 0;
      }
      form.automorphisms += rows == smallest;
    }
  }
  for (int row = 0; row < kSide; ++row) unpack(smallest[row], &form.minlex[row * kSide]);
  return form;
}

}  // namespace bitdoku::engine
