// The digits along an arrow add up to its bulb. A bulb of several cells is a decimal number, in
// reading order.
#include <algorithm>
#include <numeric>

#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace arrow {

constexpr std::size_t kLongestBulb = 4;

bool holds(const FilledClue& arrow) {
  int bulb = 0;
  for (const int digit : arrow.digits.first(arrow.value())) bulb = 10 * bulb + digit;
  return bulb == std::reduce(arrow.digits.begin() + arrow.value(), arrow.digits.end());
}

void post(const Clue& arrow, Model& model) {
  std::vector<int> factors(arrow.cells.size(), 1);
  for (int at = arrow.values.front() - 1, factor = -1; at >= 0; --at, factor *= 10)
    factors[at] = factor;
  model.add_sum(arrow.cells, factors, 0);
}

// The line may start in the bulb.
void add(std::vector<int> bulb, const std::vector<int>& line, ClueReader& reader) {
  if (bulb.size() > kLongestBulb) reader.fail("has a bulb of more than 4 cells");
  std::ranges::sort(bulb);
  const int size = static_cast<int>(bulb.size());
  const bool starts_in_bulb = std::ranges::count(bulb, line.front()) > 0;
  bulb.insert(bulb.end(), line.begin() + (starts_in_bulb ? 1 : 0), line.end());
  if (std::ssize(bulb) > size) reader.add(std::move(bulb), {size});
}

// Each is its cells from the bulb on, alone or under "cells", or {"cells": bulb, "lines": [...]}.
void read(const Json& value, ClueReader& reader) {
  for (const Json& arrow : ClueReader::list(value, "a list of arrows")) {
    const bool is_list = arrow.type == Json::Type::kList;
    if (!is_list) reader.expect_object(arrow, "an arrow", {"cells", "lines"});
    const std::vector<int> cells = reader.cells(is_list ? &arrow : arrow.find("cells"));
    const Json* lines = arrow.find("lines");
    if (lines == nullptr) {
      add({cells.front()}, cells, reader);
      continue;
    }
    for (const Json& line : ClueReader::list(*lines, "a list of lines"))
      add(cells, reader.cells(&line), reader);
  }
}

std::string write(std::span<const Clue> arrows, int side) {
  return write_list(arrows, [&](const Clue& arrow) {
    const std::span<const int> cells = arrow.cells;
    const int bulb = arrow.values.front();
    return R"({"cells":)" + write_cells(cells.first(bulb), side) + R"(,"lines":[)" +
           write_cells(cells.subspan(bulb - 1), side) + "]}";
  });
}

}  // namespace arrow
}  // namespace

const Constraint kArrow = {.key = "arrows",
                           .aliases = "arrow",
                           .noun = "arrow",
                           .title = "arrows",
                           .read = arrow::read,
                           .write = arrow::write,
                           .holds = arrow::holds,
                           .complaint = "does not add up to its bulb",
                           .post = arrow::post,
                           .look = Look::kArrow};

}  // namespace bitdoku::engine
