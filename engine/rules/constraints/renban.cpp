// A renban line holds a run of consecutive digits, in any order.
#include <algorithm>
#include <set>

#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace renban {

bool holds(const FilledClue& line) {
  const auto [low, high] = std::ranges::minmax(line.digits);
  return high - low + 1 == std::ssize(line.digits);
}

// Keeps the digits of each run that has a digit for every cell, and a cell for every digit.
bool narrow(std::span<DigitSet> line) {
  DigitSet pool = 0;
  for (const DigitSet digits : line) pool |= digits;
  DigitSet possible = 0;
  for (const int low : Digits(pool)) {
    const int high = low + static_cast<int>(line.size()) - 1;
    const DigitSet run = digits_between(low, high);
    const auto meets_run = [&](DigitSet digits) { return (digits & run) != 0; };
    if (high <= kLargestSide && (run & ~pool) == 0 && std::ranges::all_of(line, meets_run))
      possible |= run;
  }
  for (DigitSet& digits : line) digits &= possible;
  return true;
}

void post(const Clue& line, Model& model) { model.propagators.push_back({line.cells, narrow}); }

// A line that branches or closes passes some cells twice.
void read(const Json& value, ClueReader& reader) {
  for_each_line(value, reader, false, [](StatedLine line, ClueReader& to) {
    std::set<int> seen;
    std::erase_if(line.cells, [&](int cell) { return !seen.insert(cell).second; });
    expect_distinct(line.cells, to);
    to.add(std::move(line.cells));
  });
}

}  // namespace renban
}  // namespace

const Constraint kRenban = {.key = "renban",
                            .aliases = "renbans renbanlines",
                            .noun = "renban line",
                            .title = "renban lines",
                            .read = renban::read,
                            .write = write_lines,
                            .is_distinct = true,
                            .holds = renban::holds,
                            .complaint = "is not a run of consecutive digits",
                            .post = renban::post,
                            .look = Look::kLine,
                            .colour = "orchid"};

}  // namespace bitdoku::engine
