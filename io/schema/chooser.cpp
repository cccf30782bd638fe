#include "schema/chooser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "cells/damage.hpp"
#include "cells/lines.hpp"
#include "cells/region_map.hpp"
#include "cells/respelling.hpp"
#include "cells/spelling.hpp"
#include "core/error.hpp"
#include "schema/field_names.hpp"
#include "schema/stated_rules.hpp"

namespace bitdoku::io {
namespace {

using Fields = std::vector<const FieldSample*>;
using It = const FieldSample&;
using Sign = std::function<bool(It)>;

Fields select(std::span<const FieldSample> fields, const Sign& sign) {
  Fields selected;
  for (const FieldSample& field : fields) {
    if (sign(field)) selected.push_back(&field);
  }
  return selected;
}

std::string list(const Fields& fields, std::string_view last_separator = " and ") {
  constexpr std::size_t kShown = 12;
  std::string text;
  for (std::size_t index = 0; index < std::min(fields.size(), kShown); ++index) {
    if (index > 0) text += index + 1 == fields.size() ? last_separator : ", ";
    text += fields[index]->label;
  }
  return fields.size() > kShown ? text + ", ..." : text;
}

bool is_named_puzzle(It field) { return may_name_puzzle(role_of(field.name)); }
bool is_named_solution(It field) { return role_of(field.name) == FieldRole::kSolution; }

bool is_prose_field(It field) { return 2 * field.in_prose > field.sound; }

// The share of the records with both grids in which `field` keeps this `share` of the other's
// givens.
double agreement(It field, It other, double share) {
  int compared = 0;
  int agreeing = 0;
  for (std::size_t at = 0; at < std::min(field.grids.size(), other.grids.size()); ++at) {
    if (field.grids[at].empty() || other.grids[at].empty()) continue;
    ++compared;
    agreeing += share_of_givens_kept(other.grids[at], field.grids[at]) >= share ? 1 : 0;
  }
  return compared == 0 ? 0 : static_cast<double>(agreeing) / compared;
}

bool is_copy_of(It field, It other) {
  return agreement(field, other, 1) == 1 && agreement(other, field, 1) == 1;
}

// It has more cells than the puzzle, though it may have lost a given or two.
bool is_attempt_at(It field, It puzzle) {
  return agreement(field, puzzle, kMostGivens) == 1 && agreement(puzzle, field, 1) < 1;
}

bool builds_on(It field, It puzzle) {
  return is_copy_of(field, puzzle) || is_attempt_at(field, puzzle);
}

// The fields that show the first sign that any does.
Fields likeliest(const Fields& candidates, std::initializer_list<Sign> signs) {
  Fields found;
  for (const Sign& sign : signs) {
    std::ranges::copy_if(candidates, std::back_inserter(found), [&](auto it) { return sign(*it); });
    if (!found.empty()) break;
  }
  return found;
}

void refuse_rivals(Fields found, std::string_view role, bool (*is_no_rival)(It, It)) {
  const FieldSample* first = found.front();
  std::erase_if(found, [&](const FieldSample* it) {
    return it != first && (it->parent != first->parent || it->sound + first->sound == 0 ||
                           is_no_rival(*it, *first));
  });
  if (found.size() == 1) return;
  throw Error(fmt::format("{0} could each be the {1}: choose with --{1}-field", list(found), role));
}

const FieldSample* find_puzzle(Fields candidates, OnTie on_tie) {
  const auto is_bare = [](auto* it) {
    return it->holds_puzzles() && !is_prose_field(*it) && !is_named_solution(*it);
  };
  if (std::ranges::any_of(candidates, is_bare)) {
    std::erase_if(candidates, [](auto* it) { return is_prose_field(*it); });
  }
  // From the surest sign to the weakest. A damaged field comes before the solutions beside it.
  const Fields found =
      likeliest(candidates,
                {[](It it) { return is_named_puzzle(it) && it.holds_puzzles(); },
                 [](It it) { return is_named_puzzle(it) && it.damaged > it.sound; },
                 [](It it) { return is_named_puzzle(it) && it.with_blanks > 0; },
                 [&](It it) {
                   // Beside full grids under a puzzle's name, it must be their puzzle, and not some
                   // mask.
                   const auto outranks = [&](const FieldSample* full) {
                     return is_named_puzzle(*full) && full->holds_grids() &&
                            agreement(*full, it, kMostGivens) == 0;
                   };
                   return !is_named_solution(it) && it.holds_puzzles() &&
                          std::ranges::none_of(candidates, outranks);
                 },
                 [](It it) { return is_named_puzzle(it) && it.sound > 0; },
                 [](It it) { return !is_named_solution(it) && it.with_blanks > 0; },
                 [](It it) { return !is_named_solution(it) && it.damaged > it.others + it.sound; },
                 [](It it) { return role_of(it.name) == FieldRole::kPuzzle; },
                 [](It it) { return it.holds_grids(); }, is_named_puzzle});
  if (found.empty()) throw Error("no column holds puzzles: choose one with --puzzle-field");
  const Fields plain = likeliest(found, {[](It it) { return is_same_name(it.name, "puzzle"); }});
  if (plain.size() == 1) return plain.front();
  if (on_tie == OnTie::kRefuse) refuse_rivals(found, "puzzle", builds_on);
  return found.front();
}

// Full grids are more likely the answers to puzzles in some spelling that we cannot read.
void refuse_answers_as_puzzles(const Fields& candidates, It puzzle) {
  if (is_named_puzzle(puzzle) || puzzle.sound == 0 || puzzle.with_blanks > 0) return;
  const Fields texts = likeliest(
      candidates, {[&](It it) { return it.sound == 0 && 2 * it.long_others > puzzle.sound; }});
  if (texts.empty()) return;
  throw Error(
      fmt::format("{} holds full grids, and {} holds no grids: give the puzzles a field of "
                  "their own, or choose with --puzzle-field",
                  puzzle.label, list(texts)));
}

Fields find_solution(const Fields& candidates, It puzzle, bool is_puzzle_named) {
  const auto is_plain = [](It it) { return is_same_name(it.name, "solution"); };
  // One record cannot show that a field is always empty or damaged.
  const auto may_hold_grids = [](It it) {
    return it.holds_grids() || (it.grids.size() == 1 && it.others == 0);
  };
  const auto is_full = [](It it) { return it.holds_grids() && !it.holds_puzzles(); };
  // An "output" may be what a model wrote.
  const auto is_answer = [](It it) {
    return is_named_solution(it) && !listed_name(it.name).starts_with(" output");
  };
  // Beside a puzzle with a name, an unfinished grid could be a player's progress or a prompt.
  const auto is_failed_solution = [&](It it) {
    return !is_puzzle_named && it.may_be_puzzle && !is_prose_field(it) &&
           (is_attempt_at(it, puzzle) || it.damaged_without_blanks > it.others);
  };
  return likeliest(
      candidates,
      {[&](It it) { return is_plain(it) && may_hold_grids(it); },
       [&](It it) { return is_answer(it) && it.holds_grids(); },
       [&](It it) { return is_named_solution(it) && it.holds_grids(); },
       [&](It it) { return is_named_solution(it) && it.damaged > it.others; }, is_plain,
       [&](It it) { return is_named_solution(it) && (it.sound > 0 || may_hold_grids(it)); },
       [&](It it) { return is_full(it) && !is_prose_field(it); },
       // Only the reply to a prompt is one without the name.
       [&](It it) { return is_full(it) && is_prose_field(puzzle); },
       [&](It it) { return is_same_name(it.name, "solutions") && it.others == 0; },
       is_failed_solution});
}

std::optional<std::size_t> stated_column(std::span<const FieldSample> columns,
                                         const std::string& field, const char* option) {
  if (field.empty()) return std::nullopt;
  const auto number = whole_number(field);
  if (number && *number >= 1 && *number <= columns.size()) return *number - 1;
  const Fields all = select(columns, [](It) { return true; });
  const Fields matches = likeliest(all, {[&](It it) { return it.name == field; },
                                         [&](It it) { return is_same_name(it.name, field); }});
  if (matches.size() == 1) return matches[0] - columns.data();
  throw Error(matches.empty() ? fmt::format("{} {} is not a column; there are {}", option,
                                            quote(field), list(all, ", "))
                              : fmt::format("several columns are called {}: give {} a number",
                                            quote(field), option));
}

}  // namespace

Wanted wanted_under(std::string_view name) {
  return may_name_puzzle(role_of(name)) ? Wanted::kPuzzle : Wanted::kLast;
}

void FieldSample::add(std::size_t record, std::string_view text, int side,
                      const ReadOptions& options) {
  grids.resize(record + 1);
  if (trim(text).empty()) return;
  if (is_jigsaw_map(text, side)) {
    ++jigsaw_maps;
    ++others;
    return;
  }
  auto facts = identify_grid(text, options);
  const std::string inner = facts ? "" : grid_in_prose(text, wanted_under(name), options);
  if (!inner.empty()) facts = identify_grid(inner, options);
  // An id can pass for a grid of another size, but hardly without a repeat.
  if (facts && (facts->side == side || !inner.empty() ||
                is_without_repeats(text, facts->side, facts->side))) {
    grids[record] = inner.empty() ? text : inner;
    ++sound;
    with_blanks += facts->is_full ? 0 : 1;
    in_prose += inner.empty() ? 0 : 1;
  } else if (is_damaged_grid(text, side)) {
    ++damaged;
    damaged_without_blanks += text.find_first_of(kBlankMarks) == text.npos ? 1 : 0;
  } else {
    ++others;
    long_others += std::ssize(text) > side * side ? 1 : 0;
  }
}

Roles choose_roles(std::span<const FieldSample> fields, Roles roles, const ReadOptions& options,
                   OnTie on_tie) {
  const auto index_of = [&](It it) { return static_cast<std::size_t>(&it - fields.data()); };
  const auto is_free = [&](It it) {
    return index_of(it) != roles.puzzle && index_of(it) != roles.solution;
  };
  const bool is_puzzle_stated = roles.puzzle.has_value();
  if (!is_puzzle_stated) {
    const Fields candidates =
        select(fields, [&](It it) { return it.may_be_puzzle && is_free(it); });
    roles.puzzle = index_of(*find_puzzle(candidates, on_tie));
    refuse_answers_as_puzzles(candidates, fields[*roles.puzzle]);
  }
  if (roles.puzzle == roles.solution) {
    throw Error("--puzzle-field and --solution-field name the same column");
  }
  if (options.solution_field.empty()) {
    const FieldSample& puzzle = fields[*roles.puzzle];
    const Fields found =
        find_solution(select(fields, is_free), puzzle, is_puzzle_stated || is_named_puzzle(puzzle));
    if (!found.empty()) {
      if (options.reads_stored && on_tie == OnTie::kRefuse) {
        refuse_rivals(found, "solution", is_copy_of);
      }
      roles.solution = index_of(*found.front());
    }
  }
  const Fields counts = select(fields, [&](It it) {
    return may_name_count(role_of(it.name)) && it.sound == 0 && is_free(it);
  });
  if (!counts.empty()) roles.clues = index_of(*counts.front());
  const Fields maps = select(fields, [&](It it) { return it.jigsaw_maps > 0 && is_free(it); });
  const auto is_named = [](const FieldSample* it) { return is_rule(topic_of(it->name)); };
  if (!maps.empty() && options.puzzle_field.empty() && std::ranges::none_of(maps, is_named)) {
    roles.regions = index_of(*maps.front());
  }
  return roles;
}

// Naming the puzzle's column asks for the givens alone, whatever lists of clues there are.
bool may_state_rules(std::string_view name, const ReadOptions& options) {
  const bool is_waived = !options.puzzle_field.empty() && topic_of(name) >= Topic::kClues;
  return StatedRules::watches(name) && !is_waived;
}

Roles choose_columns(const std::vector<std::string>& names,
                     const std::vector<std::vector<std::string>>& rows, const ReadOptions& options,
                     int side) {
  if (side == 0) {
    std::vector<std::string_view> values;
    for (const auto& row : rows) values.insert(values.end(), row.begin(), row.end());
    side = detect_side(values, options);
  }
  std::vector<FieldSample> columns;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string& name = names[index];
    columns.push_back({name, name.empty() ? std::to_string(index + 1) : quote(name)});
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::string_view value =
          index < rows[row].size() ? rows[row][index] : std::string_view();
      columns.back().add(row, value, side, options);
    }
  }
  const auto solution = stated_column(columns, options.solution_field, "--solution-field");
  const auto puzzle = stated_column(columns, options.puzzle_field, "--puzzle-field");
  return choose_roles(columns, {puzzle, solution}, options);
}

}  // namespace bitdoku::io
