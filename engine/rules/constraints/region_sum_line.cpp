// The borders of the boxes cut a line into stretches, which all have the same sum.
#include <algorithm>
#include <numeric>
#include <set>

#include "rules/catalog.hpp"
#include "rules/geometry.hpp"
#include "rules/json_forms.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace region_sum_line {

// Its one part has the length of each stretch as its values.
void expand(const Clue& line, const Rules& rules, std::vector<Clue>& parts) {
  std::vector<int> region_of(rules.shape.cells());
  for (const std::vector<int>& region : regions_of(rules)) {
    for (const int cell : region) region_of[cell] = 1 + region.front();
  }
  Clue& part = parts.emplace_back(line);
  std::vector<int>& cells = part.cells;
  const auto is_border = [&](int a, int b) { return region_of[a] != region_of[b]; };
  if (cells.size() > 1 && cells.front() == cells.back()) {  // a loop, which we open at a border
    const auto border = std::ranges::adjacent_find(cells, is_border);
    if (border != cells.end()) std::rotate(cells.begin(), border + 1, cells.end() - 1);
    cells.pop_back();
  }
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (at == 0 || is_border(cells[at - 1], cells[at])) part.values.push_back(0);
    ++part.values.back();
  }
}

bool holds(const FilledClue& line) {
  std::set<int> sums;
  auto start = line.digits.begin();
  for (const int length : line.clue.values) {
    sums.insert(std::reduce(start, start + length));
    start += length;
  }
  return sums.size() == 1;
}

// Equates each stretch with the shortest, whose sum is the soonest known, and with the one before.
void post(const Clue& line, Model& model) {
  std::vector<std::vector<int>> stretches;
  auto start = line.cells.begin();
  for (const int length : line.values) {
    stretches.emplace_back(start, start + length);
    start += length;
  }
  const auto equate = [&](std::vector<int> cells, const std::vector<int>& others) {
    std::vector<int> factors(cells.size(), 1);
    cells.insert(cells.end(), others.begin(), others.end());
    factors.resize(cells.size(), -1);
    model.add_sum(cells, factors, 0);
  };
  std::ranges::stable_sort(stretches, {}, &std::vector<int>::size);
  for (std::size_t at = 1; at < stretches.size(); ++at) {
    equate(stretches[at], stretches[0]);
    if (at > 1) equate(stretches[at], stretches[at - 1]);
  }
}

void read(const Json& value, ClueReader& reader) {
  if (regions_of(reader.rules()).empty()) throw Error("region-sum lines need boxes or regions");
  read_lines(value, reader);
}

}  // namespace region_sum_line
}  // namespace

const Constraint kRegionSumLine = {.key = "region_sum_lines",
                                   .aliases = "regionsumline",
                                   .noun = "region-sum line",
                                   .title = "region-sum lines",
                                   .read = region_sum_line::read,
                                   .write = write_lines,
                                   .expand = region_sum_line::expand,
                                   .holds = region_sum_line::holds,
                                   .complaint = "has stretches with different sums",
                                   .post = region_sum_line::post,
                                   .look = Look::kLine,
                                   .colour = "deepskyblue"};

}  // namespace bitdoku::engine
