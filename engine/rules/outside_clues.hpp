// Clues that stand beside a row or column. Their cells are that line, from the clue's end on.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/clue_json.hpp"

namespace bitdoku::engine {

// From 0, ascending.
std::vector<int> row_cells(int row, int side);
std::vector<int> column_cells(int column, int side);

// "row 1", "column 2"
std::string line_name(const Clue& clue, int side);

struct OutsideForm {
  std::string_view numbers;  // what messages call one: "sandwich sum"
  bool has_direction;        // it matters at which end the clue stands
};

// [{"cell": "R0C4", "value": "5"}], or a number or null for each line: under "rows" and "columns"
// or, with a direction, under "left", "top", "right" and "bottom".
void read_outside_clues(const Json& value, ClueReader& reader, const OutsideForm& form);
std::string write_outside_clues(std::span<const Clue> clues, int side, bool has_direction);

}  // namespace bitdoku::engine
