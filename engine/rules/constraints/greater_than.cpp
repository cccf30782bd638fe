// The first of two cells holds the greater digit.
#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace greater_than {

bool holds(const FilledClue& pair) { return pair.digits[0] > pair.digits[1]; }

void post(const Clue& pair, Model& model) { model.add_less(pair.cells[1], pair.cells[0]); }

void read(const Json& value, ClueReader& reader) {
  for_each_line(value, reader, false, [](StatedLine pair, ClueReader& to) {
    expect_pair(pair.cells, to);
    to.add(std::move(pair.cells));
  });
}

std::string label(const Clue& pair, int side) {
  const bool is_forward = pair.cells[0] < pair.cells[1];
  if (pair.cells[0] / side == pair.cells[1] / side) return is_forward ? ">" : "<";
  return is_forward ? "∨" : "∧";
}

}  // namespace greater_than
}  // namespace

const Constraint kGreaterThan = {.key = "greater_than",
                                 .aliases = "inequalities",
                                 .noun = "greater-than sign",
                                 .title = "greater-than signs",
                                 .read = greater_than::read,
                                 .write = write_lines,
                                 .holds = greater_than::holds,
                                 .complaint = "points the wrong way",
                                 .post = greater_than::post,
                                 .look = Look::kBadge,
                                 .colour = "white",
                                 .label = greater_than::label};

}  // namespace bitdoku::engine
