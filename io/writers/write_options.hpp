#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bitdoku::io {

enum class TableFormat : std::uint8_t { kCsv, kJsonLines, kJson, kGrid, kLine };

inline constexpr std::array<std::string_view, 5> kTableFormatNames = {"csv", "jsonl", "json",
                                                                      "grid", "line"};

struct WriteOptions {
  TableFormat format = TableFormat::kCsv;
  std::vector<std::string> columns;  // empty: the table's defaults
  bool has_header = true;
  char delimiter = ',';
  char blank = '.';
  bool keeps_fields = false;
  bool guards_formulas = true;
};

}  // namespace bitdoku::io
