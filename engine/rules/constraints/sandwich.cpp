// The digits between the lowest and the highest digit of a row or column add up to the clue.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/model.hpp"
#include "rules/outside_clues.hpp"
#include "rules/sums.hpp"

namespace bitdoku::engine {
namespace {
namespace sandwich {

// Empty unless the line has both crusts.
std::span<const int> filling_of(const FilledClue& line) {
  const auto low = std::ranges::find(line.digits, 1);
  const auto high = std::ranges::find(line.digits, line.side);
  if (std::max(low, high) == line.digits.end()) return {};
  return {std::min(low, high) + 1, std::max(low, high)};
}

int total_of(std::span<const int> digits) { return std::reduce(digits.begin(), digits.end()); }

bool holds(const FilledClue& line) { return total_of(filling_of(line)) == line.value(); }

// Some two places can take the crusts, with blanks between them that can make up the sum.
bool may_add_up(const FilledClue& line) {
  const auto is_crust = [&](int digit) { return digit == 1 || digit == line.side; };
  const auto crusts = std::ranges::count_if(line.digits, is_crust);
  for (int left = 0; left < line.side; ++left) {
    if (line.digits[left] != 0 && !is_crust(line.digits[left])) continue;
    int least = 0;
    int most = 0;
    int blanks = 0;
    for (int right = left + 1; right < line.side && least <= line.value(); ++right) {
      const int digit = line.digits[right];
      const bool are_ends = (digit == 0 || is_crust(digit)) &&
                            is_crust(line.digits[left]) + is_crust(digit) == crusts;
      if (are_ends && line.value() <= most) return true;
      least += digit != 0 ? digit : 2 + blanks;
      most += digit != 0 ? digit : line.side - 1 - blanks;
      blanks += digit == 0;
    }
  }
  return false;
}

std::string name(const Clue& line, int side) { return "the sandwich in " + line_name(line, side); }

std::string fault(const FilledClue& line) {
  if (std::ranges::count(line.digits, 0) > 0)
    return fmt::format("cannot add up to {}", line.value());
  return fmt::format("adds up to {}, not {}", total_of(filling_of(line)), line.value());
}

// Tries every pair of places for the crusts, the lowest and the highest digit, with every filling.
class SandwichFilter {
 public:
  SandwichFilter(std::span<DigitSet> line, int sum)
      : line_(line), side_(static_cast<int>(line.size())), sum_(sum) {}

  bool filter() {
    for (int left = 0; left < side_; ++left) {
      for (int right = left + 1; right < side_; ++right) try_crusts(left, right);
    }
    for (int place = 0; place < side_; ++place) line_[place] &= support_[place];
    return support_[0] != 0;
  }

 private:
  DigitSet crusts() const { return only(1) | only(side_); }

  void try_crusts(int left, int right) {
    DigitSet on_left = 0;
    for (const int digit : {1, side_}) {
      if ((line_[right] & (crusts() ^ only(digit))) != 0) on_left |= line_[left] & only(digit);
    }
    if (on_left == 0) return;

    const DigitSet others = digits_between(2, side_ - 1);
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
      const DigitSet digits = line_[place] & (left < place && place < right ? inner : outer);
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
      const DigitSet digits = line_[place] & others;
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

  std::span<DigitSet> line_;
  int side_;
  int sum_;
  std::array<DigitSet, kLargestSide> support_{};
};

void post(const Clue& clue, Model& model) {
  model.propagators.push_back({clue.cells, [sum = clue.values.front()](std::span<DigitSet> line) {
                                 return SandwichFilter(line, sum).filter();
                               }});
}

void read(const Json& value, ClueReader& reader) {
  read_outside_clues(value, reader, {.numbers = "sandwich sum", .has_direction = false});
}

std::string write(std::span<const Clue> clues, int side) {
  return write_outside_clues(clues, side, false);
}

}  // namespace sandwich
}  // namespace

const Constraint kSandwich = {.key = "sandwiches",
                              .aliases = "sandwich sandwichsum sandwichsums",
                              .noun = "sandwich clue",
                              .title = "Sandwich sums",
                              .read = sandwich::read,
                              .write = sandwich::write,
                              .holds = sandwich::holds,
                              .may_hold = sandwich::may_add_up,
                              .name = sandwich::name,
                              .fault = sandwich::fault,
                              .post = sandwich::post,
                              .look = Look::kOutside};

}  // namespace bitdoku::engine
