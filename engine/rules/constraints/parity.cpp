// Cells that hold an odd digit, or an even one.
#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace parity {

void expand(const Clue& marked, const Rules& /*rules*/, std::vector<Clue>& parts) {
  for (const int cell : marked.cells) parts.push_back({marked.constraint, {cell}});
}

bool holds(const FilledClue& cell) {
  return (cell.digits[0] % 2 == 1) == (cell.clue.constraint == &kOdd);
}

void post(const Clue& cell, Model& model) {
  constexpr DigitSet kOddDigits = 0x5555555555555555;
  const DigitSet allowed = cell.constraint == &kOdd ? kOddDigits : ~kOddDigits;
  model.propagators.push_back({cell.cells, [allowed](std::span<DigitSet> candidates) {
                                 return (candidates[0] &= allowed) != 0;
                               }});
}

std::string fault(const FilledClue& cell) { return cell.digits[0] % 2 == 1 ? "is odd" : "is even"; }

}  // namespace parity
}  // namespace

const Constraint kOdd = {.key = "odd",
                         .noun = "odd cell",
                         .title = "odd cells",
                         .read = read_marked_cells,
                         .write = write_marked_cells,
                         .expand = parity::expand,
                         .holds = parity::holds,
                         .fault = parity::fault,
                         .post = parity::post,
                         .look = Look::kDiscs};

const Constraint kEven = {.key = "even",
                          .noun = "even cell",
                          .title = "even cells",
                          .read = read_marked_cells,
                          .write = write_marked_cells,
                          .expand = parity::expand,
                          .holds = parity::holds,
                          .fault = parity::fault,
                          .post = parity::post,
                          .look = Look::kSquares};

}  // namespace bitdoku::engine
