// Splits CSV into fields as RFC 4180 does, with any delimiter and line end.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bitdoku::io {

struct CsvField {
  std::string_view text;  // without the quotes around it
  bool has_escapes = false;

  std::string unescaped() const;

  // Without the ="..." that keeps a spreadsheet from reading it as a number.
  std::string_view grid() const { return text.starts_with("=\"") ? text.substr(1) : text; }
};

struct CsvRow {
  // A spreadsheet's limit. Further fields are passed over.
  static constexpr std::size_t kMostFields = 16384;

  std::vector<CsvField> fields;
  std::size_t stop = 0;  // the offset of its line end
  bool spans_lines = false;
  std::size_t clean_fields = 0;  // before the first with a quote that is not around it or escaped
  bool is_unclosed = false;      // the row then stops with the line on which that quote opens
  bool ran_out = false;          // more text might have closed the quote

  std::string_view grid(std::size_t column) const {
    return column < fields.size() ? fields[column].grid() : std::string_view();
  }
  bool is_empty() const;
};

// Says of a line inside a quoted field that it is a row, and so that the quote was never closed.
using RowTest = std::function<bool(std::string_view line)>;

void split_row(std::string_view text, std::size_t begin, char delimiter, CsvRow& row,
               const RowTest& is_row = {});

}  // namespace bitdoku::io
