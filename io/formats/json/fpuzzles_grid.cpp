#include "formats/json/fpuzzles_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cells/damage.hpp"
#include "core/error.hpp"
#include "formats/json/clues.hpp"
#include "rules/catalog.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

// What f-puzzles keeps in a cell for the player, or for show.
constexpr std::array<std::string_view, 7> kCosmeticCellKeys = {
    "c",          "cArray",           "highlight", "highlightArray", "centerPencilMarks",
    "candidates", "cornerPencilMarks"};

constexpr int kNoRegion = -1;

// Without boxes, the rows.
std::vector<int> usual_regions(const Shape& shape) {
  const int height = shape.has_boxes() ? shape.box_rows : 1;
  const int width = shape.side / height;
  std::vector<int> regions(shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) {
    regions[cell] = cell / shape.side / height * height + cell % shape.side / width;
  }
  return regions;
}

// Boxes stay boxes, even where they stand upright.
void apply_regions(const std::vector<int>& regions, Rules& rules) {
  const Shape usual = rules.shape;
  if (regions == usual_regions(usual)) return;
  rules.shape = Shape::boxed(usual.box_columns, usual.box_rows);
  if (usual.has_boxes() && regions == usual_regions(rules.shape)) return;

  rules.shape = usual;
  engine::Json map{.type = engine::Json::Type::kList};
  for (const int region : regions)
    map.items.push_back({.text = region == kNoRegion ? "" : std::to_string(region)});
  engine::ClueReader reader(engine::kRegion, rules);
  engine::kRegion.read(map, reader);
}

// The given, or 0. A value that is not marked as given is a player's entry.
int read_cell(Object cell, int& region) {
  std::optional<Element> value;
  bool is_given = false;
  for (const auto [key, content] : cell) {
    if (key == "value") {
      value = content;
    } else if (key == "given") {
      is_given = says_something(simdjson::minify(content));
    } else if (key == "region") {
      region = integer_of(content).value_or(kNoRegion);
    } else if (std::ranges::count(kCosmeticCellKeys, key) == 0 &&
               says_something(simdjson::minify(content))) {
      refuse_constraint(key);
    }
  }
  if (!is_given || !value) return 0;
  const int digit = integer_of(*value).value_or(-1);
  if (digit < 0) throw Error(quote(simdjson::minify(*value)) + " is given as a digit");
  return digit;
}

}  // namespace

std::vector<int> read_fpuzzles_grid(Array rows, Rules& rules) {
  const int side = rules.shape.side;
  const auto is_of_side = [&](Array array) { return std::cmp_equal(array.size(), side); };
  const std::string not_square = fmt::format("the grid is not {0} rows of {0} cells", side);
  if (!is_of_side(rows)) throw Error(not_square);
  std::vector<int> digits;
  std::vector<int> regions = usual_regions(rules.shape);
  for (const Element element : rows) {
    const auto row = as<Array>(element);
    if (!row || !is_of_side(*row)) throw Error(not_square);
    for (const Element cell : *row) {
      const auto object = as<Object>(cell);
      if (!object)
        throw Error(cell_name(static_cast<int>(digits.size()), side) + " is not an object");
      digits.push_back(read_cell(*object, regions[digits.size()]));
    }
  }
  apply_regions(regions, rules);
  return digits;
}

}  // namespace bitdoku::io::json
