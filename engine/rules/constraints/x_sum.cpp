// If the digit nearest to the clue is X, the nearest X digits of its line add up to the clue.
#include <array>
#include <numeric>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/model.hpp"
#include "rules/outside_clues.hpp"
#include "rules/sums.hpp"

namespace bitdoku::engine {
namespace {
namespace x_sum {

bool holds(const FilledClue& line) {
  return std::reduce(line.digits.begin(), line.digits.begin() + line.digits[0]) == line.value();
}

// Whether the first `count` cells after the nearest can hold `inner`, and the others `outer`.
bool fits(std::span<const DigitSet> line, int count, DigitSet inner, DigitSet outer) {
  DigitSet covered = 0;
  for (int at = 1; at < std::ssize(line); ++at) {
    const DigitSet digits = line[at] & (at <= count ? inner : outer);
    if (digits == 0) return false;
    covered |= digits;
  }
  return covered == (inner | outer);
}

bool is_in_bounds(std::span<const DigitSet> cells, int sum) {
  int least = 0;
  int most = 0;
  for (const DigitSet digits : cells) {
    least += lowest(digits);
    most += highest(digits);
  }
  return least <= sum && sum <= most;
}

bool narrow(std::span<DigitSet> line, int sum) {
  const int side = static_cast<int>(line.size());
  std::array<DigitSet, kLargestSide> support{};
  for (const int x : Digits(line[0])) {
    const DigitSet others = digits_between(1, side) ^ only(x);
    const auto try_digits = [&](DigitSet inner, DigitSet outer) {
      if (!fits(line, x - 1, inner, outer)) return;
      support[0] |= only(x);
      for (int at = 1; at < side; ++at) support[at] |= at < x ? inner : outer;
    };
    if (side > kLargestListed) {
      if (is_in_bounds(line.subspan(1, x - 1), sum - x)) try_digits(others, others);
      continue;
    }
    for (const DigitSet inner : combinations(x - 1, sum - x)) {
      if (inner > others) break;
      if ((inner & ~others) == 0) try_digits(inner, others ^ inner);
    }
  }
  for (int at = 0; at < side; ++at) line[at] &= support[at];
  return true;
}

void post(const Clue& clue, Model& model) {
  model.propagators.push_back({clue.cells, [sum = clue.values.front()](std::span<DigitSet> line) {
                                 return narrow(line, sum);
                               }});
}

void read(const Json& value, ClueReader& reader) {
  read_outside_clues(value, reader, {.numbers = "X-sum", .has_direction = true});
}

std::string write(std::span<const Clue> clues, int side) {
  return write_outside_clues(clues, side, true);
}

}  // namespace x_sum
}  // namespace

const Constraint kXSum = {.key = "x_sums",
                          .aliases = "xsum",
                          .noun = "X-sum",
                          .title = "X-sums",
                          .read = x_sum::read,
                          .write = x_sum::write,
                          .holds = x_sum::holds,
                          .complaint = "does not add up to its clue",
                          .post = x_sum::post,
                          .look = Look::kOutside,
                          .colour = "chocolate"};

}  // namespace bitdoku::engine
