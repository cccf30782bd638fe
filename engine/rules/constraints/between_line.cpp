// The digits along a line lie strictly between those at its two ends.
#include <algorithm>
#include <array>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace between_line {

bool holds(const FilledClue& line) {
  const auto [low, high] = std::minmax(line.digits.front(), line.digits.back());
  for (std::size_t at = 1; at + 1 < line.digits.size(); ++at) {
    if (line.digits[at] <= low || line.digits[at] >= high) return false;
  }
  return true;
}

// The ends differ by at least `gap`. Either of them may be the lower.
bool narrow(std::span<DigitSet> line, int gap) {
  const std::span<DigitSet> inner = line.subspan(1, line.size() - 2);
  DigitSet below_all = ~DigitSet{0};
  DigitSet above_all = ~DigitSet{0};
  for (const DigitSet digits : inner) {
    below_all &= digits_below(highest(digits));
    above_all &= digits_above(lowest(digits));
  }
  DigitSet between = 0;
  const auto try_ends = [&](DigitSet low, DigitSet high) -> std::array<DigitSet, 2> {
    low &= below_all;
    high &= above_all;
    if (low == 0 || high == 0 || highest(high) - lowest(low) < gap) return {};
    between |= digits_between(lowest(low) + 1, highest(high) - 1);
    return {low & digits_between(1, highest(high) - gap),
            high & digits_between(lowest(low) + gap, kLargestSide)};
  };
  const auto [low_front, high_back] = try_ends(line.front(), line.back());
  const auto [low_back, high_front] = try_ends(line.back(), line.front());
  line.front() = low_front | high_front;
  line.back() = low_back | high_back;
  for (DigitSet& digits : inner) digits &= between;
  return true;
}

void post(const Clue& line, Model& model) {
  if (line.cells.size() < 3) return;
  const auto groups =
      model.split_into_peers(std::span(line.cells).subspan(1, line.cells.size() - 2));
  const int gap =
      1 + static_cast<int>(std::ranges::max(groups, {}, &std::vector<int>::size).size());
  model.propagators.push_back(
      {line.cells, [gap](std::span<DigitSet> cells) { return narrow(cells, gap); }});
}

}  // namespace between_line
}  // namespace

const Constraint kBetweenLine = {.key = "between_lines",
                                 .aliases = "betweenline",
                                 .noun = "between line",
                                 .title = "between lines",
                                 .read = read_lines,
                                 .write = write_lines,
                                 .holds = between_line::holds,
                                 .complaint = "has a digit that is not between its ends",
                                 .post = between_line::post,
                                 .look = Look::kRingLine};

}  // namespace bitdoku::engine
