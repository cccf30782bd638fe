// German whispers: neighbours on a line differ by at least 5 at side 9, by half the side, rounded
// up, at any other, or by the line's own value.
#include <algorithm>
#include <cstdlib>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace whisper {

bool holds(const FilledClue& line) {
  const auto are_close = [&](int a, int b) {
    return a != 0 && b != 0 && std::abs(a - b) < line.value();
  };
  return std::ranges::adjacent_find(line.digits, are_close) == line.digits.end();
}

void post(const Clue& line, Model& model) {
  for (std::size_t at = 1; at < line.cells.size(); ++at) {
    model.add_pair(line.cells[at - 1], line.cells[at],
                   [gap = line.values.front()](DigitSet digits) {
                     return digits_between(1, highest(digits) - gap) |
                            digits_between(lowest(digits) + gap, kLargestSide);
                   });
  }
}

void read(const Json& value, ClueReader& reader) {
  for_each_line(value, reader, true, [](StatedLine line, ClueReader& to) {
    const int gap = ClueReader::number_in(line.item, "a number").value_or((to.side() + 1) / 2);
    to.add(std::move(line.cells), {gap});
  });
}

}  // namespace whisper
}  // namespace

const Constraint kWhisper = {.key = "whispers",
                             .aliases = "whisper germanwhisper germanwhispers",
                             .noun = "whisper line",
                             .title = "whisper lines",
                             .read = whisper::read,
                             .write = write_lines,
                             .holds = whisper::holds,
                             .may_hold = whisper::holds,
                             .complaint = "has neighbours that are too close",
                             .post = whisper::post,
                             .look = Look::kLine,
                             .colour = "limegreen"};

}  // namespace bitdoku::engine
