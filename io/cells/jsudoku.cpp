#include "cells/jsudoku.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "rules/catalog.hpp"

namespace bitdoku::io {
namespace {

std::string_view take_part(std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(':'));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

}  // namespace

int jsudoku_side(std::string_view text) {
  if (text.size() < 4 || text[1] != 'x' || text[3] != ':') return 0;
  const auto is_box_side = [](char digit) { return digit >= '2' && digit <= '8'; };
  return is_box_side(text[0]) && is_box_side(text[2]) ? (text[0] - '0') * (text[2] - '0') : 0;
}

std::string read_jsudoku(std::string_view text, Puzzle& puzzle) {
  Rules& rules = puzzle.rules;
  // The string does not say which of its two numbers is the height.
  const auto [rows, columns] = std::minmax({text[0] - '0', text[2] - '0'});
  rules.shape = Shape::boxed(rows, columns);
  puzzle.givens.assign(rules.shape.cells(), 0);

  take_part(text);
  const std::string_view extras = take_part(text);
  const std::string_view kind = take_part(text);
  if (!extras.empty() && extras != "d") return "unknown JSudoku constraint " + quote(extras);
  if (kind != "k") return "unknown JSudoku constraint " + quote(kind);
  rules.main_diagonal = rules.anti_diagonal = extras == "d";

  std::map<std::uint64_t, std::size_t> cage_of_number;
  int cell = 0;
  for (; !text.empty(); ++cell) {
    const std::string_view part = take_part(text);
    const auto code = whole_number(part);
    if (!code || *code >> 8 > kLargestSide * kLargestSide) {
      return fmt::format("{} is not a JSudoku cage code", quote(part));
    }
    const int sum = static_cast<int>(*code >> 8);
    if (sum == 0 || cell >= rules.shape.cells()) continue;
    const auto [entry, is_new] = cage_of_number.try_emplace(*code & 0xff, rules.clues.size());
    if (is_new) rules.clues.push_back({&engine::kCage, {}, {sum}});
    Clue& cage = rules.clues[entry->second];
    if (cage.values.front() != sum) {
      return fmt::format("the cage of {} has two sums, {} and {}",
                         cell_name(cell, rules.shape.side), cage.values.front(), sum);
    }
    cage.cells.push_back(cell);
  }
  if (cell == rules.shape.cells()) return "";
  return fmt::format("{} JSudoku cage codes instead of {}", cell, rules.shape.cells());
}

std::string jsudoku_rules_as_json(const Rules& rules) {
  return fmt::format(R"({{"diagonals":{},"cages":{}}})", rules.main_diagonal,
                     engine::kCage.write(rules.clues, rules.shape.side));
}

}  // namespace bitdoku::io
