// Jigsaw: regions of any shape take the place of the boxes.
#include <algorithm>
#include <map>

#include "rules/catalog.hpp"
#include "rules/json_forms.hpp"

namespace bitdoku::engine {
namespace {
namespace region {

// One for each cell: the letters of a string, or the items of a list or of its rows.
void gather_labels(const Json& value, bool is_whole, std::vector<std::string>& labels) {
  if (value.type == Json::Type::kList) {
    const bool has_rows =
        is_whole && value.items.size() > 1 && value.items[0].text.size() >= value.items.size();
    for (const Json& item : value.items) gather_labels(item, has_rows, labels);
  } else if (is_whole) {
    for (const char label : value.text) {
      if (label > ' ' && label != ',' && label != '|') labels.emplace_back(1, label);
    }
  } else {
    labels.push_back(value.text);
  }
}

void add(std::vector<int> cells, ClueReader& reader) {
  if (std::ssize(cells) != reader.side()) {
    reader.fail("has " + std::to_string(cells.size()) + " cells instead of " +
                std::to_string(reader.side()));
  }
  expect_distinct(cells, reader);
  std::ranges::sort(cells);
  for (const Clue& other : clues_of(kRegion, reader.rules())) {
    const auto shared = std::ranges::find_first_of(cells, other.cells);
    if (shared != cells.end())
      reader.fail("overlaps another at " + cell_name(*shared, reader.side()));
  }
  reader.add(std::move(cells));
}

bool lists_cells(const Json& value) {
  if (value.items.empty()) return false;
  const Json& first = value.items[0];
  if (first.type == Json::Type::kObject) return true;
  return !first.items.empty() && (!first.items[0].items.empty() ||
                                  first.items[0].text.find_first_of("cC", 2) != std::string::npos);
}

// A map with a label for each cell, where null is no region, or the cells of each region.
void read(const Json& value, ClueReader& reader) {
  reader.remove_boxes();
  if (lists_cells(value)) {
    for_each_line(value, reader, false,
                  [](StatedLine line, ClueReader& to) { add(std::move(line.cells), to); });
    return;
  }
  std::vector<std::string> labels;
  gather_labels(value, true, labels);
  if (std::ssize(labels) != reader.rules().shape.cells()) {
    ClueReader::reject(value, "a map of regions, with a letter or number for each cell");
  }
  std::map<std::string, std::vector<int>> regions;
  for (int cell = 0; cell < std::ssize(labels); ++cell) {
    if (!labels[cell].empty()) regions[labels[cell]].push_back(cell);
  }
  for (auto& [label, cells] : regions) add(std::move(cells), reader);
}

std::string write(std::span<const Clue> regions, int side) {
  if (std::ssize(regions) != side || side > 'Z' - 'A' + 1) return write_lines(regions, side);
  std::string map(regions.size() * side, ' ');
  for (int region = 0; region < side; ++region) {
    for (const int cell : regions[region].cells) map[cell] = static_cast<char>('A' + region);
  }
  return '"' + map + '"';
}

}  // namespace region
}  // namespace

const Constraint kRegion = {.key = "regions",
                            .aliases = "jigsaw irregular jigsawregions regionmap",
                            .noun = "region",
                            .title = "jigsaw regions",
                            .read = region::read,
                            .write = region::write,
                            .is_distinct = true,
                            .look = Look::kRegion};

}  // namespace bitdoku::engine
