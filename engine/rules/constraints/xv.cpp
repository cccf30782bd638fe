// The two digits beside an X add up to 10, and those beside a V to 5.
#include <algorithm>

#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace xv {

bool holds(const FilledClue& pair) { return pair.digits[0] + pair.digits[1] == pair.value(); }

void post(const Clue& pair, Model& model) {
  model.sums.push_back({.added = pair.cells, .total = pair.values.front()});
}

std::string letter(const Clue& pair, int /*side*/) { return pair.values.front() == 10 ? "X" : "V"; }

std::string name(const Clue& pair, int side) {
  return "the " + letter(pair, side) + " at " + cell_name(pair.cells[0], side);
}

void read(const Json& value, ClueReader& reader) {
  for_each_line(value, reader, true, [](StatedLine pair, ClueReader& to) {
    expect_pair(pair.cells, to);
    const Json* stated = pair.item.find("value");
    if (stated == nullptr) stated = pair.item.find("sum");
    const std::string text = stated != nullptr ? stated->text : "";
    const bool is_x = text == "X" || text == "x" || text == "10";
    if (!is_x && text != "V" && text != "v" && text != "5")
      to.fail(R"(needs the value "X" or "V")");
    std::ranges::sort(pair.cells);
    to.add(std::move(pair.cells), {is_x ? 10 : 5});
  });
}

std::string write(std::span<const Clue> pairs, int side) {
  return write_list(pairs, [&](const Clue& pair) {
    return R"({"cells":)" + write_cells(pair.cells, side) + R"(,"value":")" + letter(pair, side) +
           "\"}";
  });
}

}  // namespace xv
}  // namespace

const Constraint kXv = {.key = "xv",
                        .noun = "XV clue",
                        .title = "XV clues",
                        .read = xv::read,
                        .write = xv::write,
                        .holds = xv::holds,
                        .complaint = "is between digits of another sum",
                        .name = xv::name,
                        .post = xv::post,
                        .look = Look::kBadge,
                        .colour = "white",
                        .label = xv::letter};

}  // namespace bitdoku::engine
