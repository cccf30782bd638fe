// The forms of JSON that several constraints share. See also outside_clues.hpp.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "rules/clue_json.hpp"

namespace bitdoku::engine {

// true: one clue without cells.
void read_flag(const Json& value, ClueReader& reader);
std::string write_flag(std::span<const Clue> clues, int side);

// ["r1c1", ...] or [{"cell": "R1C1"}, ...]: one clue with all those cells.
void read_marked_cells(const Json& value, ClueReader& reader);
std::string write_marked_cells(std::span<const Clue> clues, int side);

struct StatedLine {
  std::vector<int> cells;
  const Json& item;  // for its other members
};

// Calls `add` for each line in a list of ["r1c1", ...], {"cells": [...]} or {"lines": [[...]]}.
void for_each_line(const Json& value, ClueReader& reader, bool has_value,
                   void (*add)(StatedLine line, ClueReader& reader));

// Each such line as a clue without values.
void read_lines(const Json& value, ClueReader& reader);

// [{"cells": [...], "value": 5}], with the first value where there is one.
std::string write_lines(std::span<const Clue> clues, int side);

// Each throws Error unless the cells are so.
void expect_pair(const std::vector<int>& cells, const ClueReader& reader);
void expect_distinct(const std::vector<int>& cells,
                     const ClueReader& reader);  // and at most a unit

}  // namespace bitdoku::engine
