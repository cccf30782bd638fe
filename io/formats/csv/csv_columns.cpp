#include "formats/csv/csv_columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cells/damage.hpp"
#include "cells/repeats.hpp"
#include "core/error.hpp"
#include "formats/csv/csv_header.hpp"
#include "schema/field_names.hpp"

namespace bitdoku::io {
namespace {

// What the surveyed rows hold in one column.
struct Column {
  std::size_t index = 0;
  std::string name;
  FieldRole role = FieldRole::kOther;
  std::vector<std::string_view> grids;
  int with_blanks = 0;
  int damaged = 0;
  int others = 0;       // values that are neither empty nor like a grid
  int long_others = 0;  // that have room for one

  // One stray grid among other values does not make it one.
  bool holds_grids() const { return !grids.empty() && std::ssize(grids) + damaged >= others; }
  bool holds_puzzles() const { return holds_grids() && with_blanks * 2 >= std::ssize(grids); }
  bool is_named_puzzle() const {
    return role == FieldRole::kPuzzle || role == FieldRole::kPuzzleOrClueCount;
  }
};

using Columns = std::vector<Column>;

Columns describe_columns(const CsvTable& table, const ReadOptions& options) {
  const Alphabet alphabet(plain_notation(table.side), table.side);
  Columns columns(std::max(table.width, table.names.size()));
  for (std::size_t index = 0; index < columns.size(); ++index) {
    Column& column = columns[index];
    column.index = index;
    if (index < table.names.size()) column.name = table.names[index];
    column.role = role_of(column.name);
    for (const CsvRow& row : table.rows) {
      const std::string_view text = row.grid(index);
      if (trim(text).empty()) continue;
      const auto facts = identify_grid(text, options);
      if (facts && facts->side == table.side) {
        column.grids.push_back(text);
        column.with_blanks += facts->is_full ? 0 : 1;
      } else {
        const bool is_damaged = is_damaged_grid(text, alphabet);
        ++(is_damaged ? column.damaged : column.others);
        if (!is_damaged && std::ssize(text) > table.side * table.side) ++column.long_others;
      }
    }
  }
  return columns;
}

std::string list(const std::vector<const Column*>& columns) {
  constexpr std::size_t kShown = 12;
  std::vector<std::string> names;
  for (const Column* column : columns) {
    if (names.size() == kShown) break;
    names.push_back(column->name.empty() ? std::to_string(column->index + 1) : quote(column->name));
  }
  return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > kShown ? ", ..." : "");
}

template <class Test>
std::vector<const Column*> select(const Columns& columns, Test test) {
  std::vector<const Column*> selected;
  for (const Column& column : columns) {
    if (test(column)) selected.push_back(&column);
  }
  return selected;
}

// The column that an option names or numbers.
std::size_t stated_column(const Columns& columns, const std::string& field, const char* option) {
  auto matches = select(columns, [&](const Column& column) { return column.name == field; });
  if (matches.empty()) {
    matches =
        select(columns, [&](const Column& column) { return is_same_name(column.name, field); });
  }
  const auto number = whole_number(field);
  if (number && *number >= 1 && *number <= columns.size()) return *number - 1;
  if (matches.size() == 1) return matches[0]->index;
  if (!matches.empty()) {
    throw Error(
        fmt::format("several columns are called {}: give {} a number", quote(field), option));
  }
  throw Error(fmt::format("{} {} is not a column; there are {}", option, quote(field),
                          list(select(columns, [](const Column&) { return true; }))));
}

// Columns that are copies of each other are no choice.
bool are_alike(const std::vector<const Column*>& columns) {
  return std::all_of(columns.begin(), columns.end(), [&](const Column* column) {
    return !column->grids.empty() && column->grids == columns[0]->grids;
  });
}

std::size_t find_puzzle(const Columns& columns, std::size_t solution) {
  using Test = bool (*)(const Column&);
  // From the surest sign to the weakest. A damaged column comes before the solutions beside it.
  constexpr Test kTests[] = {
      [](const Column& it) { return it.is_named_puzzle() && it.holds_puzzles(); },
      [](const Column& it) { return it.is_named_puzzle() && it.damaged > std::ssize(it.grids); },
      [](const Column& it) { return it.is_named_puzzle() && it.with_blanks > 0; },
      [](const Column& it) { return it.role != FieldRole::kSolution && it.holds_puzzles(); },
      [](const Column& it) { return it.is_named_puzzle() && !it.grids.empty(); },
      [](const Column& it) { return it.role != FieldRole::kSolution && it.with_blanks > 0; },
      [](const Column& it) {
        return it.role != FieldRole::kSolution && it.damaged > it.others + std::ssize(it.grids);
      },
      [](const Column& it) { return it.role == FieldRole::kPuzzle; },
      [](const Column& it) { return it.holds_grids(); },
      [](const Column& it) { return it.is_named_puzzle(); },
  };
  for (const Test test : kTests) {
    auto found =
        select(columns, [&](const Column& it) { return it.index != solution && test(it); });
    if (found.empty()) continue;
    const auto is_plain = [](const Column* it) { return is_same_name(it->name, "puzzle"); };
    if (std::count_if(found.begin(), found.end(), is_plain) == 1) {
      return (*std::find_if(found.begin(), found.end(), is_plain))->index;
    }
    const bool are_all_damaged =
        std::all_of(found.begin(), found.end(), [](const Column* it) { return it->grids.empty(); });
    if (found.size() == 1 || are_alike(found) || are_all_damaged) return found[0]->index;
    throw Error(fmt::format("columns {} could each be the puzzle: choose with --puzzle-field",
                            list(found)));
  }
  throw Error("no column holds puzzles: choose one with --puzzle-field");
}

// Full grids are more likely the answers to puzzles that lie in prompts, or in some other spelling.
void refuse_answers_as_puzzles(const Columns& columns, const Column& puzzle) {
  if (puzzle.is_named_puzzle() || puzzle.grids.empty() || puzzle.with_blanks > 0) return;
  const auto texts = select(columns, [&](const Column& it) {
    return it.grids.empty() && 2 * it.long_others > std::ssize(puzzle.grids);
  });
  if (texts.empty()) return;
  throw Error(
      fmt::format("column {} holds full grids, and {} holds no grids: give the puzzles a "
                  "column of their own, or choose with --puzzle-field",
                  list({&puzzle}), list(texts)));
}

std::size_t find_solution(const Columns& columns, std::size_t puzzle, const ReadOptions& options) {
  using Test = bool (*)(const Column&);
  constexpr Test kTests[] = {
      [](const Column& it) { return is_same_name(it.name, "solution") && it.holds_grids(); },
      [](const Column& it) { return it.role == FieldRole::kSolution && it.holds_grids(); },
      [](const Column& it) { return it.role == FieldRole::kSolution && it.damaged > it.others; },
      [](const Column& it) { return is_same_name(it.name, "solution"); },
      [](const Column& it) { return it.role == FieldRole::kSolution && !it.grids.empty(); },
      [](const Column& it) { return it.holds_grids() && !it.holds_puzzles(); },
      [](const Column& it) { return is_same_name(it.name, "solutions") && it.others == 0; },
  };
  for (const Test test : kTests) {
    auto found = select(columns, [&](const Column& it) { return it.index != puzzle && test(it); });
    if (found.empty()) continue;
    if (found.size() == 1 || are_alike(found) || !options.reads_stored) return found[0]->index;
    throw Error(fmt::format("columns {} could each be the solution: choose with --solution-field",
                            list(found)));
  }
  return kNoColumn;
}

void choose_columns(const Columns& columns, const ReadOptions& options, CsvLayout& layout) {
  if (!options.solution_field.empty()) {
    layout.solution = stated_column(columns, options.solution_field, "--solution-field");
  }
  layout.puzzle = options.puzzle_field.empty()
                      ? find_puzzle(columns, layout.solution)
                      : stated_column(columns, options.puzzle_field, "--puzzle-field");
  if (options.puzzle_field.empty()) refuse_answers_as_puzzles(columns, columns[layout.puzzle]);
  if (layout.puzzle == layout.solution) {
    throw Error("--puzzle-field and --solution-field name the same column");
  }
  if (layout.solution == kNoColumn)
    layout.solution = find_solution(columns, layout.puzzle, options);
  const auto counts = select(columns, [&](const Column& it) {
    return (it.role == FieldRole::kClueCount || it.role == FieldRole::kPuzzleOrClueCount) &&
           it.grids.empty() && it.index != layout.puzzle && it.index != layout.solution;
  });
  if (!counts.empty()) layout.clues = counts[0]->index;
}

void refuse_rule_columns(const CsvTable& table, const ReadOptions& options) {
  if (!options.puzzle_field.empty()) return;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    const Topic topic = topic_of(table.names[column]);
    if (topic < Topic::kClues) continue;
    for (const CsvRow& row : table.rows) {
      const std::string_view value = trim(row.grid(column));
      if (!is_container(value) || !states_rule(topic, value)) continue;
      throw Error(
          fmt::format("the column {} holds rules, which only JSON can state: save the file as JSON "
                      "Lines, or solve the givens alone by naming them with --puzzle-field",
                      quote(table.names[column])));
    }
  }
}

// Each name is there once, so that kept fields stay apart.
std::vector<std::string> distinct_names(const Columns& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns) {
    const bool is_taken = std::find(names.begin(), names.end(), column.name) != names.end();
    names.push_back(column.name.empty() ? column_name(column.index)
                    : is_taken          ? fmt::format("{}_{}", column.name, column.index + 1)
                                        : column.name);
  }
  return names;
}

// Whether a line has its puzzle outside the puzzle column, as in a list with free text beside it.
bool has_loose_puzzles(const Survey& survey, const CsvLayout& layout) {
  CsvRow row;
  return std::any_of(survey.finds.begin(), survey.finds.end(), [&](const Find& find) {
    split_row(find.line.text, 0, layout.delimiter, row);
    const std::string_view field = trim(row.grid(layout.puzzle));
    return find.has_blanks &&
           std::none_of(find.grids.begin(), find.grids.end(),
                        [&](std::string_view grid) { return trim(grid) == field; });
  });
}

// With a column for each cell, one more may be an index before them or a label after them.
std::size_t first_cell_column(const CsvTable& table) {
  if (table.width % kCells != 1) return table.width % kCells;
  if (table.names.size() == table.width) {
    const auto stem = [&](std::size_t column) {
      std::string name = table.names[column];
      std::erase_if(name, is_digit);
      return name;
    };
    const bool is_first_odd = stem(0) != stem(1);
    const bool is_last_odd = stem(table.width - 1) != stem(table.width - 2);
    if (is_first_odd != is_last_odd) return is_first_odd ? 1 : 0;
  }
  const auto sound_rows = [&](std::size_t first) {
    return std::count_if(table.rows.begin(), table.rows.end(), [&](const CsvRow& row) {
      if (row.fields.size() != table.width) return false;
      const std::string_view grid(row.fields[first].text.begin(),
                                  row.fields[first + kCells - 1].text.end());
      return looks_like_puzzle(grid, {}) && is_grid_without_repeats(grid, kSide);
    });
  };
  return sound_rows(0) > sound_rows(1) ? 0 : 1;
}

}  // namespace

std::optional<CsvLayout> find_csv_layout(const Survey& survey, const ReadOptions& options) {
  const std::optional<CsvTable> table = find_table(survey, options);
  if (!table) return std::nullopt;
  const Columns columns = describe_columns(*table, options);
  CsvLayout layout{.delimiter = table->delimiter,
                   .body = table->body,
                   .header = std::string(table->header),
                   .names = distinct_names(columns),
                   .width = table->width};
  layout.has_long_rows = std::any_of(table->rows.begin(), table->rows.end(),
                                     [](const CsvRow& row) { return row.spans_lines; });
  std::vector<std::string_view> samples;
  if (table->has_cell_columns) {
    layout.span = kCells;
    layout.puzzle = first_cell_column(*table);
    if (layout.width >= 2 * kCells) layout.solution = layout.puzzle + kCells;
  } else {
    choose_columns(columns, options, layout);
    refuse_rule_columns(*table, options);
    if (table->header.empty() && !is_stated_table(options) && has_loose_puzzles(survey, layout)) {
      return std::nullopt;
    }
    samples = columns[layout.puzzle].grids;
    if (layout.solution != kNoColumn) {
      const auto& solutions = columns[layout.solution].grids;
      samples.insert(samples.end(), solutions.begin(), solutions.end());
    }
  }
  layout.width = std::max(layout.width, layout.puzzle + 1);
  if (layout.solution != kNoColumn) layout.width = std::max(layout.width, layout.solution + 1);
  layout.spelling = detect_spelling(samples, options);

  return layout;
}

CsvLayout find_columns(const std::vector<std::string>& names,
                       const std::vector<std::vector<std::string>>& rows,
                       const ReadOptions& options) {
  CsvTable table{.names = names, .width = names.size()};
  std::vector<std::string_view> values;
  for (const std::vector<std::string>& row : rows) {
    std::vector<CsvField>& fields = table.rows.emplace_back().fields;
    for (const std::string& value : row) fields.push_back({values.emplace_back(value)});
  }
  table.side = detect_side(values, options);
  CsvLayout layout;
  choose_columns(describe_columns(table, options), options, layout);
  refuse_rule_columns(table, options);
  return layout;
}

}  // namespace bitdoku::io
