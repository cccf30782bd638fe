#include "rules/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "rules/json_forms.hpp"

namespace bitdoku::engine {
namespace {

constexpr std::array kConstraints = {
    &kRegion,         &kExtraRegion, &kWindoku,   &kDisjointGroups, &kAntiKnight,  &kAntiKing,
    &kNonConsecutive, &kCage,        &kSandwich,  &kThermometer,    &kArrow,       &kWhiteDot,
    &kBlackDot,       &kXv,          &kNegative,  &kGreaterThan,    &kOdd,         &kEven,
    &kMinimum,        &kMaximum,     &kQuadruple, &kLittleKiller,   &kBetweenLine, &kWhisper,
    &kRenban,         &kPalindrome,  &kClone,     &kRegionSumLine,  &kXSum,        &kSkyscraper};

std::string letters_of(std::string_view key) {
  std::string letters;
  for (const char character : key) {
    const auto lower = static_cast<char>(character | 0x20);
    if (lower >= 'a' && lower <= 'z') letters += lower;
    if (character >= '0' && character <= '9') letters += character;
  }
  return letters;
}

// Valid until this thread's next call.
FilledClue fill(const Clue& clue, int side, std::span<const std::uint8_t> grid) {
  thread_local std::vector<int> digits;
  digits.clear();
  for (const int cell : clue.cells) digits.push_back(grid[cell]);
  return {clue, digits, side};
}

}  // namespace

std::span<const Constraint* const> all_constraints() { return kConstraints; }

const Constraint* constraint_named(std::string_view key) {
  static const auto by_name = [] {
    std::map<std::string, const Constraint*> names;
    for (const Constraint* constraint : kConstraints) {
      names[letters_of(constraint->key)] = constraint;
      for (std::string_view rest = constraint->aliases; !rest.empty();) {
        const std::string_view alias = rest.substr(0, rest.find(' '));
        names[std::string(alias)] = constraint;
        rest.remove_prefix(std::min(rest.size(), alias.size() + 1));
      }
    }
    return names;
  }();
  const auto found = by_name.find(letters_of(key));
  return found == by_name.end() ? nullptr : found->second;
}

bool is_flag(const Constraint& constraint) { return constraint.write == write_flag; }

std::vector<Clue> clues_of(const Constraint& constraint, const Rules& rules) {
  std::vector<Clue> clues;
  for (const Clue& clue : rules.clues) {
    if (clue.constraint == &constraint) clues.push_back(clue);
  }
  return clues;
}

std::vector<Clue> expanded_clues(const Rules& rules) {
  std::vector<Clue> parts;
  for (const Clue& clue : rules.clues) {
    if (clue.constraint->expand != nullptr) {
      clue.constraint->expand(clue, rules, parts);
    } else {
      parts.push_back(clue);
    }
  }
  return parts;
}

bool may_hold(const Clue& clue, int side, std::span<const std::uint8_t> grid) {
  if (is_only_distinct(clue)) return true;
  const Constraint& constraint = *clue.constraint;
  const FilledClue filled = fill(clue, side, grid);
  if (std::ranges::count(filled.digits, 0) == 0) return constraint.holds(filled);
  return constraint.may_hold == nullptr || constraint.may_hold(filled);
}

std::string name_of(const Clue& clue, int side) {
  const Constraint& constraint = *clue.constraint;
  if (constraint.name != nullptr) return constraint.name(clue, side);
  return fmt::format("the {} at {}", constraint.noun, cell_name(clue.cells.front(), side));
}

std::string describe_fault(const Clue& clue, int side, std::span<const std::uint8_t> grid) {
  const Constraint& constraint = *clue.constraint;
  if (constraint.fault != nullptr)
    return name_of(clue, side) + ' ' + constraint.fault(fill(clue, side, grid));
  std::string cells;
  for (const int cell : clue.cells)
    cells.append(cells.empty() ? "" : " ").append(cell_name(cell, side));
  return fmt::format("{} {} ({})", name_of(clue, side), constraint.complaint, cells);
}

std::string rules_as_json(const Rules& rules) {
  const Shape& shape = rules.shape;
  std::string json = shape.has_boxes()
                         ? fmt::format(R"({{"box":"{}x{}")", shape.box_rows, shape.box_columns)
                         : fmt::format(R"({{"latin":true,"size":{})", shape.side);
  if (rules.main_diagonal && rules.anti_diagonal) {
    json += R"(,"diagonals":true)";
  } else if (rules.main_diagonal || rules.anti_diagonal) {
    json += rules.main_diagonal ? R"(,"main_diagonal":true)" : R"(,"anti_diagonal":true)";
  }
  for (const Constraint* constraint : kConstraints) {
    const std::vector<Clue> clues = clues_of(*constraint, rules);
    if (clues.empty()) continue;
    json += fmt::format(R"(,"{}":{})", constraint->key, constraint->write(clues, shape.side));
  }
  return json + '}';
}

}  // namespace bitdoku::engine
