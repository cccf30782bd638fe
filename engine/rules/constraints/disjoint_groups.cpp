// Cells at the same place in their boxes hold different digits.
#include "rules/catalog.hpp"
#include "rules/geometry.hpp"
#include "rules/json_forms.hpp"

namespace bitdoku::engine {
namespace {
namespace disjoint_groups {

void expand(const Clue& /*flag*/, const Rules& rules, std::vector<Clue>& parts) {
  const std::vector<std::vector<int>> regions = regions_of(rules);
  for (int place = 0; place < rules.shape.side && !regions.empty(); ++place) {
    Clue& group = parts.emplace_back(Clue{&kDisjointGroups});
    for (const std::vector<int>& region : regions) group.cells.push_back(region[place]);
  }
}

void read(const Json& value, ClueReader& reader) {
  if (regions_of(reader.rules()).empty()) throw Error("disjoint groups need boxes or regions");
  read_flag(value, reader);
}

}  // namespace disjoint_groups
}  // namespace

const Constraint kDisjointGroups = {.key = "disjoint_groups",
                                    .noun = "disjoint group",
                                    .title = "disjoint groups",
                                    .read = disjoint_groups::read,
                                    .write = write_flag,
                                    .expand = disjoint_groups::expand,
                                    .is_distinct = true};

}  // namespace bitdoku::engine
