// The outline of a table: its delimiter, its header, and where its rows begin.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cells/cell_text.hpp"
#include "formats/text/csv_row.hpp"
#include "formats/text/survey.hpp"

namespace bitdoku::io {

struct CsvTable {
  char delimiter = ',';
  std::string_view header;  // with its line end; empty if there is none
  std::vector<std::string> names;
  std::size_t body = 0;
  std::vector<CsvRow> rows;  // the surveyed ones
  std::size_t width = 1;     // the fields of most of them
  int side = kSide;
  bool has_cell_columns = false;
};

std::optional<CsvTable> find_table(const Survey& survey, const ReadOptions& options);

// Apart from letter case and the space around them.
bool is_same_name(std::string_view one, std::string_view other);

// Stricter than resembles_puzzle(): the other fields of a row hold long numbers too.
bool is_damaged_grid(std::string_view field, const Alphabet& alphabet);

}  // namespace bitdoku::io
