// A record in each row of a table.
#pragma once

#include <memory>

#include "records/reader.hpp"

namespace bitdoku::io {

inline constexpr std::size_t kNoColumn = -1;

// Its header is Framing::prefix.
struct CsvLayout : Layout {
  char delimiter = ',';
  std::vector<std::string> names;  // of each column
  std::size_t width = 1;           // the fields of a whole row
  std::size_t puzzle = 0;
  std::size_t solution = kNoColumn;
  std::size_t clues = kNoColumn;
  std::size_t regions = kNoColumn;        // as in Roles
  std::size_t span = 1;                   // the columns of a grid: one, or one for each cell
  std::vector<std::size_t> rule_columns;  // that one, and those that StatedRules watches
  bool has_long_rows = false;             // with quoted line breaks

  bool is_puzzle(std::size_t column) const { return column >= puzzle && column < puzzle + span; }
};

// The name of a column that the header gives none: "column_1" for the first.
inline std::string column_name(std::size_t column) {
  return "column_" + std::to_string(column + 1);
}

LayoutPtr sniff_csv(const Head& head, const ReadOptions& options);
std::shared_ptr<Reader> make_csv_reader(LayoutPtr layout, const ReadOptions& options);

}  // namespace bitdoku::io
