#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "cells/spelling.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {

inline constexpr std::size_t kNoColumn = -1;

struct CsvLayout {
  Spelling spelling;
  char delimiter = ',';
  std::size_t body = 0;            // the offset of what follows the titles and the header
  std::string header;              // with its line end; empty if there is none
  std::vector<std::string> names;  // of each column
  std::size_t width = 1;           // the fields of a whole row
  std::size_t puzzle = 0;
  std::size_t solution = kNoColumn;
  std::size_t clues = kNoColumn;
  std::size_t span = 1;        // the columns of a grid: one, or one for each cell
  bool has_long_rows = false;  // with quoted line breaks
};

// The name of a column that the header gives none: "column_1" for the first.
std::string column_name(std::size_t column);

std::shared_ptr<Reader> make_csv_reader(CsvLayout layout, const ReadOptions& options);

}  // namespace bitdoku::io
