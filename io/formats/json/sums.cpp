#include "formats/json/sums.hpp"

#include <fmt/core.h>

#include <utility>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "core/error.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io::json {
namespace {

// From 1. Row and column 0 lie outside the grid.
struct Place {
  int row = 0;
  int column = 0;
};

std::string show(Element element) {
  const auto string = as<std::string_view>(element);
  return string ? quote(*string) : quote(simdjson::minify(element));
}

template <class T>
T expect(Element element, std::string_view what) {
  const std::optional<T> value = as<T>(element);
  if (!value) throw Error(fmt::format("{} is not {}", show(element), what));
  return *value;
}

std::optional<Place> place_in(std::string_view name) {
  const std::size_t split = name.find_first_of("cC");
  if (split == std::string_view::npos || to_lower(name[0]) != 'r') return std::nullopt;
  const auto row = whole_number(name.substr(1, split - 1));
  const auto column = whole_number(name.substr(split + 1));
  constexpr std::uint64_t kLargest = 9999;
  if (!row || !column || *row > kLargest || *column > kLargest) return std::nullopt;
  return Place{static_cast<int>(*row), static_cast<int>(*column)};
}

Place place_of(Element cell) {
  if (const auto name = as<std::string_view>(cell)) {
    if (const auto place = place_in(*name)) return *place;
  } else if (const auto pair = as<Array>(cell); pair && pair->size() == 2) {
    const auto row = integer_of(pair->at(0).value_unsafe());
    const auto column = integer_of(pair->at(1).value_unsafe());
    if (row && column) return {*row, *column};
  }
  throw Error(show(cell) + " is not a cell like \"r1c2\" or [1, 2]");
}

// Nothing where the sum is left open.
std::optional<int> sum_in(Element value) {
  if (value.is_null() || as<std::string_view>(value) == "") return std::nullopt;
  const std::optional<int> sum = integer_of(value);
  if (!sum || *sum < 0 || *sum > kLargestSide * kLargestSide) {
    throw Error(show(value) + " is not a sum");
  }
  return sum;
}

bool names_sum(std::string_view key) { return key == "sum" || key == "value" || key == "total"; }

void take_sum(Element value, std::optional<int>& sum) {
  const std::optional<int> stated = sum_in(value);
  if (sum && stated && sum != stated) {
    throw Error(fmt::format("one clue has the sums {} and {}", *sum, *stated));
  }
  if (stated) sum = stated;
}

void refuse_unless_cosmetic(std::string_view key, std::string_view holder) {
  const bool is_colour = key.ends_with("C") || key == "color" || key == "colour";
  if (is_colour || key == "id" || topic_of(key) == Topic::kMetadata) return;
  throw Error(fmt::format("{} in a {} is not supported", quote(key), holder));
}

Cage cage_of(Object object, int side, std::size_t number) {
  Cage cage;
  std::optional<int> sum;
  for (const auto [key, value] : object) {
    if (names_sum(key)) {
      take_sum(value, sum);
    } else if (key != "cells") {
      refuse_unless_cosmetic(key, "cage");
    } else {
      for (const Element cell : expect<Array>(value, "a list of cells")) {
        const auto [row, column] = place_of(cell);
        if (row < 1 || row > side || column < 1 || column > side) {
          throw Error(fmt::format("r{}c{} of cage {} is outside the {}x{} grid", row, column,
                                  number, side, side));
        }
        cage.cells.push_back((row - 1) * side + column - 1);
      }
    }
  }
  if (cage.cells.empty()) throw Error(fmt::format("cage {} has no cells", number));
  cage.sum = sum.value_or(0);
  return cage;
}

void add_sandwich(bool is_row, int number, std::optional<int> sum, Rules& rules) {
  const std::string_view line = is_row ? "row" : "column";
  if (number < 1 || number > rules.shape.side) {
    throw Error(fmt::format("the sandwich sum of {0} {1} is outside the {2}x{2} grid", line, number,
                            rules.shape.side));
  }
  if (!sum) return;
  for (const Sandwich& other : rules.sandwiches) {
    if (other.is_row != is_row || other.index != number - 1) continue;
    if (other.sum == *sum) return;
    throw Error(
        fmt::format("{} {} has the sandwich sums {} and {}", line, number, other.sum, *sum));
  }
  rules.sandwiches.push_back({is_row, number - 1, *sum});
}

void read_sandwich(Object clue, Rules& rules) {
  Place place{-1, -1};
  std::optional<int> sum;
  const auto is_outside = [&](int number) { return number == 0 || number == rules.shape.side + 1; };
  for (const auto [key, value] : clue) {
    if (names_sum(key)) {
      take_sum(value, sum);
    } else if (key == "cell") {
      place = place_of(value);
    } else {
      refuse_unless_cosmetic(key, "sandwich clue");
    }
  }
  if (is_outside(place.row) == is_outside(place.column)) {
    throw Error("a sandwich clue needs a cell beside one row or one column, like \"r0c4\"");
  }
  const bool is_row = is_outside(place.column);
  add_sandwich(is_row, is_row ? place.row : place.column, sum, rules);
}

}  // namespace

void read_cages(Element list, Rules& rules) {
  const int side = rules.shape.side;
  for (const Element cage : expect<Array>(list, "a list of cages")) {
    rules.cages.push_back(
        cage_of(expect<Object>(cage, "a cage with cells and a sum"), side, rules.cages.size() + 1));
  }
  std::vector<std::size_t> owners(rules.shape.cells());
  for (std::size_t number = 1; number <= rules.cages.size(); ++number) {
    for (const int cell : rules.cages[number - 1].cells) {
      const std::size_t owner = std::exchange(owners[cell], number);
      if (owner == 0) continue;
      const std::string name = cell_name(cell, side);
      throw Error(owner == number
                      ? fmt::format("cage {} lists {} twice", number, name)
                      : fmt::format("cages {} and {} overlap at {}", owner, number, name));
    }
  }
}

void read_sandwiches(Element clues, Rules& rules) {
  if (const auto list = as<Array>(clues)) {
    for (const Element clue : *list) read_sandwich(expect<Object>(clue, "a sandwich clue"), rules);
    return;
  }
  for (const auto [key, value] : expect<Object>(clues, "a set of sandwich clues")) {
    if (key != "rows" && key != "columns") {
      throw Error(fmt::format("sandwiches have \"rows\" and \"columns\", but no {}", quote(key)));
    }
    const auto sums = expect<Array>(value, "a list of sums");
    if (sums.size() != 0 && std::cmp_not_equal(sums.size(), rules.shape.side)) {
      throw Error(fmt::format("{} sandwich sums for {} {}: write null where there is none",
                              sums.size(), rules.shape.side, key));
    }
    int number = 0;
    for (const Element sum : sums) add_sandwich(key == "rows", ++number, sum_in(sum), rules);
  }
}

}  // namespace bitdoku::io::json
