#include "rules/json_forms.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bitdoku::engine {

void read_flag(const Json& value, ClueReader& reader) {
  if (value.text != "true" && value.text != "True" && value.text != "yes" && value.integer != 1) {
    ClueReader::reject(value, fmt::format("true or false, as {} must be", reader.constraint().key));
  }
  const Clue flag{&reader.constraint()};
  if (std::ranges::count(reader.rules().clues, flag) == 0) reader.add({});
}

std::string write_flag(std::span<const Clue> /*clues*/, int /*side*/) { return "true"; }

void read_marked_cells(const Json& value, ClueReader& reader) {
  std::vector<int> cells;
  for (const Json& item : ClueReader::list(value, "a list of cells")) {
    const Json* cell = item.find("cell");
    if (cell != nullptr) reader.expect_object(item, "a cell", {"cell"});
    cells.push_back(reader.cell(cell != nullptr ? *cell : item));
  }
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  if (!cells.empty()) reader.add(std::move(cells));
}

std::string write_marked_cells(std::span<const Clue> clues, int side) {
  std::vector<int> cells;
  for (const Clue& clue : clues) cells.insert(cells.end(), clue.cells.begin(), clue.cells.end());
  return write_cells(cells, side);
}

void for_each_line(const Json& value, ClueReader& reader, bool has_value,
                   void (*add)(StatedLine line, ClueReader& reader)) {
  const std::string expected = fmt::format("a list of {}s", reader.constraint().noun);
  for (const Json& item : ClueReader::list(value, expected)) {
    if (item.type == Json::Type::kList) {
      add({reader.cells(&item), item}, reader);
      continue;
    }
    const Json* lines = item.find("lines");
    const std::string_view holder = lines != nullptr ? "lines" : "cells";
    reader.expect_object(item, "a list of cells", {holder, has_value ? "value" : holder});
    if (lines == nullptr) {
      add({reader.cells(item.find("cells")), item}, reader);
      continue;
    }
    for (const Json& line : ClueReader::list(*lines, "a list of lines")) {
      add({reader.cells(&line), item}, reader);
    }
  }
}

void read_lines(const Json& value, ClueReader& reader) {
  for_each_line(value, reader, false,
                [](StatedLine line, ClueReader& to) { to.add(std::move(line.cells)); });
}

std::string write_lines(std::span<const Clue> clues, int side) {
  return write_list(clues, [&](const Clue& clue) {
    const std::string value =
        clue.values.empty() ? "" : fmt::format(R"(,"value":{})", clue.values[0]);
    return fmt::format(R"({{"cells":{}{}}})", write_cells(clue.cells, side), value);
  });
}

void expect_pair(const std::vector<int>& cells, const ClueReader& reader) {
  if (cells.size() != 2 || cells[0] == cells[1]) reader.fail("needs two cells");
}

void expect_distinct(const std::vector<int>& cells, const ClueReader& reader) {
  if (std::ssize(cells) > reader.side()) {
    reader.fail(
        fmt::format("has {} cells, but there are only {} digits", cells.size(), reader.side()));
  }
  for (const int cell : cells) {
    if (std::ranges::count(cells, cell) == 1) continue;
    reader.fail(fmt::format("lists {} twice", cell_name(cell, reader.side())));
  }
}

}  // namespace bitdoku::engine
