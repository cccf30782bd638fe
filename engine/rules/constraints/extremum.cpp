// A maximum is greater than each neighbour across an edge that is not a maximum too. A minimum is
// likewise smaller.
#include <algorithm>

#include "rules/catalog.hpp"
#include "rules/geometry.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace extremum {

// A part is a marked cell, then those neighbours.
void expand(const Clue& marked, const Rules& rules, std::vector<Clue>& parts) {
  std::vector<bool> is_marked(rules.shape.cells());
  for (const Clue& clue : clues_of(*marked.constraint, rules)) {
    for (const int cell : clue.cells) is_marked[cell] = true;
  }
  for (const int cell : marked.cells) {
    Clue& part = parts.emplace_back(Clue{marked.constraint, {cell}});
    for (const Offset step : {Offset{-1, 0}, Offset{0, -1}, Offset{0, 1}, Offset{1, 0}}) {
      const int neighbour = step_from(cell, step, rules.shape.side);
      if (neighbour >= 0 && !is_marked[neighbour]) part.cells.push_back(neighbour);
    }
  }
}

bool holds(const FilledClue& part) {
  return std::ranges::all_of(part.digits.subspan(1), [&](int digit) {
    return part.clue.constraint == &kMaximum ? digit < part.digits[0] : digit > part.digits[0];
  });
}

void post(const Clue& part, Model& model) {
  for (const int neighbour : std::span(part.cells).subspan(1)) {
    part.constraint == &kMaximum ? model.add_less(neighbour, part.cells[0])
                                 : model.add_less(part.cells[0], neighbour);
  }
}

std::string label(const Clue& marked, int /*side*/) {
  return marked.constraint == &kMaximum ? "max" : "min";
}

}  // namespace extremum
}  // namespace

const Constraint kMinimum = {.key = "minimum",
                             .noun = "minimum",
                             .title = "minimum cells",
                             .read = read_marked_cells,
                             .write = write_marked_cells,
                             .expand = extremum::expand,
                             .holds = extremum::holds,
                             .complaint = "is not below its neighbours",
                             .post = extremum::post,
                             .look = Look::kSquares,
                             .colour = "skyblue",
                             .label = extremum::label};

const Constraint kMaximum = {.key = "maximum",
                             .noun = "maximum",
                             .title = "maximum cells",
                             .read = read_marked_cells,
                             .write = write_marked_cells,
                             .expand = extremum::expand,
                             .holds = extremum::holds,
                             .complaint = "is not above its neighbours",
                             .post = extremum::post,
                             .look = Look::kSquares,
                             .colour = "orange",
                             .label = extremum::label};

}  // namespace bitdoku::engine
