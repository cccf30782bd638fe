// Digits rise along a thermometer, from its bulb.
#include "rules/catalog.hpp"
#include "rules/digits.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace thermometer {

bool rises(const FilledClue& line) {
  int last = 0;
  for (const int digit : line.digits) {
    if (digit != 0 && digit <= last) return false;
    last = digit != 0 ? digit : last + 1;
  }
  return last <= line.side;
}

bool narrow(std::span<DigitSet> line) {
  for (std::size_t at = 1; at < line.size(); ++at) {
    line[at] &= digits_above(lowest(line[at - 1]));
    if (line[at] == 0) return false;
  }
  for (std::size_t at = line.size() - 1; at > 0; --at)
    line[at - 1] &= digits_below(highest(line[at]));
  return true;
}

void post(const Clue& line, Model& model) { model.propagators.push_back({line.cells, narrow}); }

}  // namespace thermometer
}  // namespace

const Constraint kThermometer = {.key = "thermometers",
                                 .aliases = "thermometer thermo thermos",
                                 .noun = "thermometer",
                                 .title = "thermometers",
                                 .read = read_lines,
                                 .write = write_lines,
                                 .holds = thermometer::rises,
                                 .may_hold = thermometer::rises,
                                 .complaint = "does not rise from its bulb",
                                 .post = thermometer::post,
                                 .look = Look::kBulbLine};

}  // namespace bitdoku::engine
