#include "solvers/propagate/sum_filter.hpp"

#include <algorithm>
#include <array>

#include "solvers/sums.hpp"

namespace bitdoku::engine {
namespace {

// Up to this digit, the sets of digits that make a sum are listed. Beyond it, only bounds are used.
constexpr int kLargestListed = 16;
constexpr int kLargestListedSum = kLargestListed * (kLargestListed + 1) / 2;

// The sets of `count` different digits with the sum, ascending.
std::span<const std::uint16_t> combinations(int count, int sum) {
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

DigitSet digits_between(int least, int greatest) {
  if (least > kLargestSide || greatest < 1) return 0;
  return ~digits_below(std::max(least, 1)) & ~digits_above(std::min(greatest, kLargestSide));
}

// No cell can stray from its best case by more than the others can make up for.
bool filter_bounds(Board& board, const Equation& equation) {
  int least = 0;
  int greatest = 0;
  for (const int cell : equation.added) {
    least += lowest(board.digits(cell));
    greatest += highest(board.digits(cell));
  }
  for (const int cell : equation.subtracted) {
    least -= highest(board.digits(cell));
    greatest -= lowest(board.digits(cell));
  }
  const int room_up = equation.total - least;
  const int room_down = greatest - equation.total;
  if (room_up < 0 || room_down < 0) return false;
  if (std::min(room_up, room_down) + 1 >= board.layout().shape.side) return true;

  const auto narrow = [&](int cell, int up, int down) {
    const DigitSet digits = board.digits(cell);
    board.keep_only(cell, digits_between(highest(digits) - down, lowest(digits) + up));
  };
  for (const int cell : equation.added) narrow(cell, room_up, room_down);
  for (const int cell : equation.subtracted) narrow(cell, room_down, room_up);
  return true;
}

// Keeps the digits of the combinations that the open cells could still hold. A digit that is in all
// of them must go in one of these cells.
bool filter_combinations(Board& board, const Equation& equation) {
  std::array<int, kLargestSide> open;
  std::size_t count = 0;
  int sum = equation.total;
  DigitSet pool = 0;
  for (const int cell : equation.added) {
    const DigitSet digits = board.digits(cell);
    if (has_several(digits)) {
      open[count++] = cell;
      pool |= digits;
    } else {
      sum -= lowest(digits);
    }
  }
  const std::span<const int> cells(open.data(), count);
  if (pool >> kLargestListed != 0) return is_within_reach(sum, static_cast<int>(count), pool);

  DigitSet possible = 0;
  DigitSet required = pool;
  for (const DigitSet digits : combinations(static_cast<int>(count), sum)) {
    if (digits > pool) break;
    if ((digits & ~pool) != 0) continue;
    if (std::ranges::any_of(cells, [&](int cell) { return (board.digits(cell) & digits) == 0; })) {
      continue;
    }
    possible |= digits;
    required &= digits;
  }
  if (possible == 0) return count == 0 && sum == 0;

  for (const int cell : cells) board.keep_only(cell, possible);
  for (const int digit : Digits(required)) {
    std::array<int, kLargestListed> holders;
    std::size_t held = 0;
    for (const int cell : cells) {
      if ((board.digits(cell) & only(digit)) != 0) holders[held++] = cell;
    }
    if (held == 0) return false;
    if (held == 1) board.keep_only(holders[0], only(digit));
    if (held > 1) board.confine(digit, {holders.data(), held});
  }
  return true;
}

// Tries every pair of places for the crusts, the lowest and the highest digit, with every filling.
class SandwichFilter {
 public:
  SandwichFilter(Board& board, std::span<const int> line, int sum)
      : board_(board), line_(line), side_(static_cast<int>(line.size())), sum_(sum) {}

  bool filter() {
    for (int left = 0; left < side_; ++left) {
      for (int right = left + 1; right < side_; ++right) try_crusts(left, right);
    }
    if (support_[0] == 0) return false;
    for (int place = 0; place < side_; ++place) board_.keep_only(line_[place], support_[place]);
    return true;
  }

 private:
  DigitSet digits_at(int place) const { return board_.digits(line_[place]); }
  DigitSet crusts() const { return only(1) | only(side_); }

  void try_crusts(int left, int right) {
    DigitSet on_left = 0;
    for (const int digit : {1, side_}) {
      if ((digits_at(right) & (crusts() ^ only(digit))) != 0)
        on_left |= digits_at(left) & only(digit);
    }
    if (on_left == 0) return;

    const DigitSet others = board_.layout().shape.all_digits() & ~crusts();
    const auto try_filling = [&](DigitSet inner, DigitSet outer) {
      if (!fits(left, right, inner, outer)) return;
      for (int place = 0; place < side_; ++place) {
        if (place == left || place == right) continue;
        support_[place] |= left < place && place < right ? inner : outer;
      }
      support_[left] |= on_left;
      support_[right] |= has_several(on_left) ? on_left : crusts() ^ on_left;
    };
    if (side_ > kLargestListed) {
      if (is_in_bounds(left, right, others)) try_filling(others, others);
      return;
    }
    for (const DigitSet filling : combinations(right - left - 1, sum_)) {
      if (filling > others) break;
      if ((filling & ~others) == 0) try_filling(filling, others & ~filling);
    }
  }

  // Whether each cell has a digit of its part of the line, and each of the digits a cell.
  bool fits(int left, int right, DigitSet inner, DigitSet outer) const {
    DigitSet covered = 0;
    for (int place = 0; place < side_; ++place) {
      if (place == left || place == right) continue;
      const DigitSet digits = digits_at(place) & (left < place && place < right ? inner : outer);
      if (digits == 0) return false;
      covered |= digits;
    }
    return covered == (inner | outer);
  }

  bool is_in_bounds(int left, int right, DigitSet others) const {
    int sum = sum_;
    int open = 0;
    DigitSet pool = 0;
    for (int place = left + 1; place < right; ++place) {
      const DigitSet digits = digits_at(place) & others;
      if (digits == 0) return false;
      if (has_several(digits)) {
        ++open;
        pool |= digits;
      } else {
        sum -= lowest(digits);
      }
    }
    return is_within_reach(sum, open, pool);
  }

  Board& board_;
  std::span<const int> line_;
  int side_;
  int sum_;
  std::array<DigitSet, kLargestSide> support_{};
};

}  // namespace

void SumFilter::reset(const Rules& rules, const Layout& layout) {
  equations_ = equations_of(rules, layout);
  sandwiches_ = rules.sandwiches;
  cells_of_clue_.clear();
  suspects_ = {};
  for (const Equation& equation : equations_) {
    std::vector<int>& cells = cells_of_clue_.emplace_back(equation.added);
    cells.insert(cells.end(), equation.subtracted.begin(), equation.subtracted.end());
  }
  for (const Sandwich& sandwich : sandwiches_) {
    cells_of_clue_.push_back(
        layout.groups[sandwich.index + (sandwich.is_row ? 0 : layout.shape.side)]);
  }
  pending_.resize((cells_of_clue_.size() + 63) / 64);
  clues_of_cell_.assign(layout.shape.cells() * pending_.size(), 0);
  for (std::size_t clue = 0; clue < cells_of_clue_.size(); ++clue) {
    for (const int cell : cells_of_clue_[clue]) {
      clues_of_cell_[cell * pending_.size() + clue / 64] |= std::uint64_t{1} << clue % 64;
    }
  }
}

void SumFilter::wake_clues_of(int cell) {
  const std::size_t words = pending_.size();
  for (std::size_t word = 0; word < words; ++word)
    pending_[word] |= clues_of_cell_[cell * words + word];
}

bool SumFilter::filter(Board& board, int clue) const {
  if (clue >= std::ssize(equations_)) {
    const int sum = sandwiches_[clue - equations_.size()].sum;
    return SandwichFilter(board, cells_of_clue_[clue], sum).filter();
  }
  const Equation& equation = equations_[clue];
  return filter_bounds(board, equation) && board.settle() &&
         (!equation.is_distinct || filter_combinations(board, equation));
}

bool SumFilter::settle(Board& board, std::size_t since) {
  suspects_ = {};
  std::ranges::fill(pending_, 0);
  for (std::size_t clue = 0; since == 0 && clue < cells_of_clue_.size(); ++clue) {
    pending_[clue / 64] |= std::uint64_t{1} << clue % 64;
  }

  while (board.settle()) {
    for (const Placement removed : board.trail().subspan(since)) wake_clues_of(removed.cell);
    since = board.trail().size();
    const auto word = std::ranges::find_if(pending_, [](std::uint64_t bits) { return bits != 0; });
    if (word == pending_.end()) return true;
    const int clue = static_cast<int>(word - pending_.begin()) * 64 + first_bit(*word);
    *word &= *word - 1;
    suspects_ = cells_of_clue_[clue];
    if (!filter(board, clue)) break;
  }
  return false;
}

}  // namespace bitdoku::engine
