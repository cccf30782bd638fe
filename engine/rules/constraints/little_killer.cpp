// The digits along a diagonal, which may repeat, add up to the clue at its end.
#include <algorithm>
#include <numeric>

#include "rules/catalog.hpp"
#include "rules/geometry.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace little_killer {

int total_of(const FilledClue& line) { return std::reduce(line.digits.begin(), line.digits.end()); }

bool may_add_up(const FilledClue& line) {
  const auto blanks = std::ranges::count(line.digits, 0);
  return total_of(line) + blanks <= line.value() &&
         line.value() <= total_of(line) + blanks * line.side;
}

void post(const Clue& line, Model& model) {
  model.add_sum(line.cells, std::vector(line.cells.size(), 1), line.values.front());
}

// From a cell outside the grid, in a direction like "DR": down and right.
std::vector<int> diagonal_of(const Json& cell, std::string_view direction,
                             const ClueReader& reader) {
  if (direction != "UL" && direction != "UR" && direction != "DL" && direction != "DR") {
    reader.fail(R"(needs the direction "UL", "UR", "DL" or "DR")");
  }
  const int side = reader.side();
  const auto [row, column] = ClueReader::place(cell);
  const Offset step = {direction[0] == 'D' ? 1 : -1, direction[1] == 'R' ? 1 : -1};
  const int first = std::max(row, column) > side + 1 || std::min(row, column) < 0
                        ? -1
                        : step_from(0, {row - 1 + step.down, column - 1 + step.right}, side);
  if (first < 0) reader.fail("does not point into the grid");
  std::vector<int> cells;
  for (int next = first; next >= 0; next = step_from(next, step, side)) cells.push_back(next);
  return cells;
}

// [{"cells": [...], "sum": 9}], or with "cell" and "direction" in place of the cells.
void read(const Json& value, ClueReader& reader) {
  for (const Json& clue : ClueReader::list(value, "a list of little killers")) {
    reader.expect_object(clue, "a little killer with cells and a sum",
                         {"cells", "value", "cell", "direction"});
    const std::optional<int> sum = ClueReader::number_in(clue);
    if (!sum) continue;
    const Json* cell = clue.find("cell");
    const Json* direction = clue.find("direction");
    const bool is_aimed = clue.find("cells") == nullptr && cell != nullptr && direction != nullptr;
    reader.add(
        is_aimed ? diagonal_of(*cell, direction->text, reader) : reader.cells(clue.find("cells")),
        {*sum});
  }
}

}  // namespace little_killer
}  // namespace

const Constraint kLittleKiller = {.key = "little_killers",
                                  .aliases = "littlekiller littlekillersum littlekillersums",
                                  .noun = "little killer",
                                  .title = "little killers",
                                  .read = little_killer::read,
                                  .write = write_lines,
                                  .holds = little_killer::may_add_up,
                                  .may_hold = little_killer::may_add_up,
                                  .complaint = "does not add up to its clue",
                                  .post = little_killer::post,
                                  .look = Look::kOutside};

}  // namespace bitdoku::engine
