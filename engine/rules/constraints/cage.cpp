// Killer: the cells of a cage hold different digits, which add up to its sum if it has one.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/error.hpp"
#include "rules/catalog.hpp"
#include "rules/clue_json.hpp"
#include "rules/model.hpp"

namespace bitdoku::engine {
namespace {
namespace cage {

int total_of(const FilledClue& cage) { return std::reduce(cage.digits.begin(), cage.digits.end()); }

bool holds(const FilledClue& cage) { return total_of(cage) == cage.value(); }

// The blanks take at least the lowest digits that are left, and at most the highest.
bool may_add_up(const FilledClue& cage) {
  DigitSet used = 0;
  for (const int digit : cage.digits) used |= digit == 0 ? 0 : DigitSet{1} << (digit - 1);
  const auto extreme = [&](int digit, int step) {
    int total = total_of(cage);
    for (auto blanks = std::ranges::count(cage.digits, 0); blanks > 0; digit += step) {
      if (digit < 1 || digit > cage.side) break;
      if ((used >> (digit - 1) & 1) != 0) continue;
      total += digit;
      --blanks;
    }
    return total;
  };
  return extreme(1, 1) <= cage.value() && cage.value() <= extreme(cage.side, -1);
}

std::string fault(const FilledClue& cage) {
  if (std::ranges::count(cage.digits, 0) > 0)
    return fmt::format("cannot add up to {}", cage.value());
  return fmt::format("adds up to {}, not {}", total_of(cage), cage.value());
}

void post(const Clue& cage, Model& model) {
  model.sums.push_back({.added = cage.cells, .total = cage.values.front()});
}

void refuse_overlaps(const Rules& rules) {
  std::vector<int> owners(rules.shape.cells());
  int number = 0;
  for (const Clue& cage : rules.clues) {
    if (cage.constraint != &kCage) continue;
    ++number;
    for (const int cell : cage.cells) {
      const int owner = std::exchange(owners[cell], number);
      if (owner == 0) continue;
      const std::string name = cell_name(cell, rules.shape.side);
      throw Error(owner == number
                      ? fmt::format("cage {} lists {} twice", number, name)
                      : fmt::format("cages {} and {} overlap at {}", owner, number, name));
    }
  }
}

// [{"sum": 10, "cells": ["r1c1", [1, 2]]}]. A sum of 0 is none.
void read(const Json& value, ClueReader& reader) {
  for (const Json& cage : ClueReader::list(value, "a list of cages")) {
    reader.expect_object(cage, "a cage with cells and a sum", {"cells", "value"});
    const int sum = ClueReader::number_in(cage).value_or(0);
    reader.add(reader.cells(cage.find("cells")), sum == 0 ? std::vector<int>() : std::vector{sum});
  }
  refuse_overlaps(reader.rules());
}

std::string write(std::span<const Clue> cages, int side) {
  return write_list(cages, [&](const Clue& cage) {
    const std::string sum = cage.values.empty() ? "" : fmt::format(R"("sum":{},)", cage.values[0]);
    return fmt::format(R"({{{}"cells":{}}})", sum, write_cells(cage.cells, side));
  });
}

}  // namespace cage
}  // namespace

const Constraint kCage = {.key = "cages",
                          .aliases = "killer killercage killercages",
                          .noun = "cage",
                          .title = "Killer sums",
                          .read = cage::read,
                          .write = cage::write,
                          .is_distinct = true,
                          .is_value_optional = true,
                          .holds = cage::holds,
                          .may_hold = cage::may_add_up,
                          .fault = cage::fault,
                          .post = cage::post,
                          .look = Look::kCage};

}  // namespace bitdoku::engine
