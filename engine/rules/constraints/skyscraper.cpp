// The clue counts the digits of its line that are greater than all those nearer to it.
#include <algorithm>
#include <array>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/model.hpp"
#include "rules/outside_clues.hpp"

namespace bitdoku::engine {
namespace {
namespace skyscraper {

bool holds(const FilledClue& line) {
  int visible = 0;
  int tallest = 0;
  for (const int digit : line.digits) {
    visible += digit > tallest;
    tallest = std::max(tallest, digit);
  }
  return visible == line.value();
}

DigitSet above_some(DigitSet digits) { return digits == 0 ? 0 : digits_above(lowest(digits)); }
DigitSet below_some(DigitSet digits) { return digits == 0 ? 0 : digits_below(highest(digits)); }

// tallest[at][seen] is what the tallest up to `at` can be, if so many are seen by then. A pass
// forward finds what can be reached, and a pass backward keeps what leads to the clue.
bool narrow(std::span<DigitSet> line, int clue) {
  const int side = static_cast<int>(line.size());
  if (clue < 1 || clue > side) return false;
  std::array<std::array<DigitSet, kLargestSide + 1>, kLargestSide> tallest;
  for (int at = 0; at < side; ++at) std::ranges::fill_n(tallest[at].begin(), clue + 1, 0);
  tallest[0][1] = line[0];
  for (int at = 1; at < side; ++at) {
    for (int seen = 1; seen <= clue; ++seen) {
      tallest[at][seen] = (line[at] & above_some(tallest[at - 1][seen - 1])) |
                          (tallest[at - 1][seen] & above_some(line[at]));
    }
  }
  std::ranges::fill_n(tallest[side - 1].begin(), clue, 0);
  tallest[side - 1][clue] &= only(side);
  for (int at = side - 1; at > 0; --at) {
    DigitSet support = 0;
    for (int seen = 1; seen <= clue; ++seen) {
      DigitSet& before = tallest[at - 1][seen];
      const DigitSet hiding = before & tallest[at][seen] & above_some(line[at]);
      const DigitSet rising =
          seen < clue ? line[at] & tallest[at][seen + 1] & above_some(before) : 0;
      support |= below_some(hiding) | rising;
      before = hiding | (before & below_some(rising));
    }
    line[at] &= support;
  }
  line[0] &= tallest[0][1];
  return true;
}

void post(const Clue& clue, Model& model) {
  model.propagators.push_back({clue.cells, [count = clue.values.front()](std::span<DigitSet> line) {
                                 return narrow(line, count);
                               }});
}

void read(const Json& value, ClueReader& reader) {
  read_outside_clues(value, reader, {.numbers = "skyscraper clue", .has_direction = true});
}

std::string write(std::span<const Clue> clues, int side) {
  return write_outside_clues(clues, side, true);
}

}  // namespace skyscraper
}  // namespace

const Constraint kSkyscraper = {.key = "skyscrapers",
                                .aliases = "skyscraper",
                                .noun = "skyscraper clue",
                                .title = "skyscraper clues",
                                .read = skyscraper::read,
                                .write = skyscraper::write,
                                .holds = skyscraper::holds,
                                .complaint = "sees another number of digits",
                                .post = skyscraper::post,
                                .look = Look::kOutside,
                                .colour = "steelblue"};

}  // namespace bitdoku::engine
