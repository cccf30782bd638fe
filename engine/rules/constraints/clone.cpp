// Two lists of cells hold the same digits, place by place.
#include <algorithm>

#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace clone {

bool holds(const FilledClue& both) {
  const std::size_t half = both.digits.size() / 2;
  return std::ranges::equal(both.digits.first(half), both.digits.last(half),
                            [](int a, int b) { return a == b || a == 0 || b == 0; });
}

void post(const Clue& both, Model& model) {
  const std::size_t half = both.cells.size() / 2;
  for (std::size_t at = 0; at < half; ++at) model.add_equal(both.cells[at], both.cells[half + at]);
}

// [{"cells": [...], "clone": [...]}]
void read(const Json& value, ClueReader& reader) {
  for (const Json& item : ClueReader::list(value, "a list of clones")) {
    const std::string_view copy_key = item.find("cloneCells") != nullptr ? "cloneCells" : "clone";
    reader.expect_object(item, "a clone with two lists of cells", {"cells", copy_key});
    std::vector<int> cells = reader.cells(item.find("cells"));
    const std::vector<int> copy = reader.cells(item.find(copy_key));
    if (copy.size() != cells.size()) reader.fail("has two lists of different lengths");
    cells.insert(cells.end(), copy.begin(), copy.end());
    reader.add(std::move(cells));
  }
}

std::string write(std::span<const Clue> clones, int side) {
  return write_list(clones, [&](const Clue& both) {
    const std::span<const int> cells = both.cells;
    return R"({"cells":)" + write_cells(cells.first(cells.size() / 2), side) + R"(,"clone":)" +
           write_cells(cells.last(cells.size() / 2), side) + '}';
  });
}

}  // namespace clone
}  // namespace

const Constraint kClone = {.key = "clones",
                           .aliases = "clone",
                           .noun = "clone",
                           .title = "clones",
                           .read = clone::read,
                           .write = clone::write,
                           .holds = clone::holds,
                           .may_hold = clone::holds,
                           .complaint = "differs from its copy",
                           .post = clone::post,
                           .look = Look::kShade,
                           .colour = "gold"};

}  // namespace bitdoku::engine
